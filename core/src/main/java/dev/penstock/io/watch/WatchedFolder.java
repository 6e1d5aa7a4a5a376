package dev.penstock.io.watch;

import dev.penstock.io.file.FileSelection;
import dev.penstock.io.text.GzipStream;
import dev.penstock.io.text.TextFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.List;

/** Lets watched files be selected and decompressed as other files are. */
record WatchedFolder(FileSelection selection, Path directory, PathMatcher matcher) implements Folder {
    static WatchedFolder of(FileSelection selection) {
        Path directory = selection.directory();
        PathMatcher matcher = selection.glob() == null
                ? name -> directory.resolve(name).equals(selection.root())
                : directory.getFileSystem().getPathMatcher("glob:" + selection.glob());
        return new WatchedFolder(selection, directory, matcher);
    }

    @Override
    public boolean wouldSelect(String name) {
        Path path = Path.of(name);
        return matcher.matches(path) && !path.getFileName().toString().startsWith(".");
    }

    @Override
    public List<String> selectedNames() throws IOException {
        try {
            return selection.names();
        } catch (NoSuchFileException e) {
            return List.of();
        }
    }

    @Override
    public InputStream decompress(InputStream bytes, String name) throws IOException {
        return GzipStream.decompressIfGzip(bytes, name);
    }

    @Override
    public IOException unreadable(String name, IOException cause) {
        return TextFile.unreadable(directory.resolve(name), cause);
    }
}
