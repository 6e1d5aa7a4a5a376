package dev.penstock.engine.memory;

import dev.penstock.io.TemporaryFiles;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Files in the spill directory that a connector writes by itself. */
public final class LentFiles implements TemporaryFiles {
    private final SpillDirectory directory;
    private final List<Path> files = new ArrayList<>();
    private boolean entered;

    /** Creates nothing until the first file is asked for. */
    public LentFiles(SpillSpace space) {
        this.directory = space.directory;
    }

    @Override
    public Path newFile() throws IOException {
        if (!entered) {
            directory.enter();
            entered = true;
        }
        while (!files.isEmpty() && !directory.disk.exists(files.get(0))) {
            files.remove(0);
        }
        Path file = directory.newFile();
        files.add(file);
        return file;
    }

    @Override
    public void close() throws IOException {
        if (entered) {
            entered = false;
            try (Closeable leaving = directory::leave) {
                for (Path file : files) {
                    directory.disk.delete(file);
                }
            }
        }
    }
}
