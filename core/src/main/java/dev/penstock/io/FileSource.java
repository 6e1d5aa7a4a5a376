package dev.penstock.io;

import static java.util.Objects.requireNonNull;

import dev.penstock.io.file.FileRange;
import dev.penstock.io.file.FileSelection;
import dev.penstock.io.file.FileSplitter;
import dev.penstock.io.file.LineNumbers;
import dev.penstock.io.text.TextFile;
import dev.penstock.io.text.TextOptions;
import dev.penstock.io.watch.WatchedRecords;
import java.io.Closeable;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads text files in parallel; see {@link Sources#files(Path)}. Each option returns a new source. */
public final class FileSource<T> implements Source<T> {
    private final FileSelection selection;
    private final TextOptions options;
    private final InputFormat<T> format;
    private final LineNumbers lineNumbers = new LineNumbers();

    private FileSource(FileSelection selection, TextOptions options, InputFormat<T> format) {
        this.selection = selection;
        this.options = options;
        this.format = format;
    }

    static FileSource<String> lines(FileSelection selection) {
        return new FileSource<>(selection, TextOptions.DEFAULT, new PlainLines());
    }

    /** Sets the encoding, by default UTF-8. A line with bytes that are not valid in it is a bad record. */
    public FileSource<T> charset(Charset charset) {
        return new FileSource<>(selection, options.withCharset(charset), format);
    }

    /** Sets the length above which a line is a bad record, by default 64 MiB. */
    public FileSource<T> maxLineBytes(int bytes) {
        return new FileSource<>(selection, options.withMaxLineBytes(bytes), format);
    }

    /** Reads the same files as records of another format. */
    public <R> FileSource<R> format(InputFormat<R> newFormat) {
        return new FileSource<>(selection, options, requireNonNull(newFormat, "format"));
    }

    /** Reads the same files, in the same format, as they appear and grow; see {@link Sources#watchFiles(Path)}. */
    public StreamSource<T> watch() {
        return new WatchedRecords<>(selection, options, format);
    }

    @Override
    public String name() {
        return format.name();
    }

    @Override
    public boolean mayBlock() {
        return false;
    }

    @Override
    public Guarantee guarantee() {
        return selection.isPipe() ? Guarantee.AT_MOST_ONCE : Guarantee.EXACTLY_ONCE;
    }

    @Override
    public List<Split> splits(ConnectorContext context) throws IOException {
        List<FileRange> files = onceEach(list());
        if (files.isEmpty()) {
            String reason = selection.glob() == null
                    ? "the directory holds no file to read"
                    : "no file matches " + selection.glob();
            throw new NoSuchFileException(selection.path(), null, reason);
        }
        FileSplitter splitter = new FileSplitter(context.parallelism());
        // Skimming takes time, so it is kept for files that would leave other tasks without work.
        long halfShareBytes = files.stream().mapToLong(FileRange::sizeBytes).sum() / context.parallelism() / 2;
        for (FileRange file : files) {
            if (!FileSplitter.isWorthCutting(file)
                    || !canCut(selection.directory().resolve(file.name()))) {
                splitter.addWhole(file);
            } else if (format.isSplittable()) {
                splitter.addInPieces(file);
            } else if (context.parallelism() > 1 && file.sizeBytes() > halfShareBytes) {
                addSkimmed(file, splitter);
            } else {
                splitter.addWhole(file);
            }
        }
        return splitter.splits();
    }

    /** Keeps the first name of a file that symbolic links give several, as {@code current.log} may. */
    private List<FileRange> onceEach(List<FileRange> files) throws IOException {
        if (files.size() < 2) {
            return files; // A pipe has no real path.
        }
        Path directory = selection.directory();
        Map<Path, FileRange> byRealPath = new LinkedHashMap<>();
        for (FileRange file : files) {
            byRealPath.putIfAbsent(directory.resolve(file.name()).toRealPath(), file);
        }
        return List.copyOf(byRealPath.values());
    }

    private void addSkimmed(FileRange file, FileSplitter splitter) throws IOException {
        Path path = selection.directory().resolve(file.name());
        LineReader lines = LineReader.ofFile(path, file, options, lineNumbers);
        try (Closeable unused = lines::close) {
            splitter.addInPieces(file, format.skim(lines));
        } catch (IOException | RuntimeException e) {
            throw e;
        } catch (Exception e) {
            throw new IOException("Cannot read " + path + ": " + e.getMessage(), e);
        }
    }

    private boolean canCut(Path file) throws IOException {
        try {
            return options.hasByteLines() && !TextFile.isGzip(file);
        } catch (IOException e) {
            throw TextFile.unreadable(file, e);
        }
    }

    private List<FileRange> list() throws IOException {
        selection.requireExists();
        Path directory = selection.directory();
        List<FileRange> files = new ArrayList<>();
        for (String name : selection.names()) {
            BasicFileAttributes file = Files.readAttributes(directory.resolve(name), BasicFileAttributes.class);
            long sizeBytes = file.isRegularFile() ? file.size() : 0;
            files.add(new FileRange(name, sizeBytes, file.lastModifiedTime().toMillis(), 0, Long.MAX_VALUE));
        }
        return files;
    }

    @Override
    public List<Split> resume(List<Split> saved, ConnectorContext context) throws IOException {
        if (saved.isEmpty()) {
            return saved;
        }
        if (selection.isPipe()) {
            throw new IllegalStateException(selection.path() + " is a pipe, which cannot be read again from a"
                    + " checkpoint. Read a file instead, or start over with JobConfig.startAfresh().");
        }
        Set<FileRange> present = new HashSet<>(list());
        for (Split split : saved) {
            FileRange range = (FileRange) split.position();
            if (!present.contains(range.wholeFile())) {
                throw new IllegalStateException(selection.directory().resolve(range.name())
                        + " has changed since the checkpoint, or is no longer among the source's files. Put it back"
                        + " with its modification time, or start over with JobConfig.startAfresh().");
            }
        }
        return saved;
    }

    @Override
    public SplitReader<T> open(Split split, ConnectorContext context) throws Exception {
        FileRange range = (FileRange) split.position();
        LineReader lines = selection.isPipe()
                ? LineReader.ofPipe(selection.root(), range, options, context)
                : LineReader.ofFile(selection.directory().resolve(range.name()), range, options, lineNumbers);
        try {
            return format.read(lines);
        } catch (Exception e) {
            lines.close();
            throw e;
        }
    }

    @Override
    public boolean canReopen() {
        return !selection.isPipe();
    }

    /** Offsets in a compressed file say nothing of its share that is read, so it counts whole until it ends. */
    @Override
    public long sizeFrom(Object position) {
        FileRange range = (FileRange) position;
        return range.name().endsWith(".gz") ? range.sizeBytes() : Math.max(0, range.lengthBytes());
    }

    record PlainLines() implements InputFormat<String> {
        @Override
        public String name() {
            return "filesSource";
        }

        @Override
        public SplitReader<String> read(LineReader lines) {
            return lines;
        }
    }
}
