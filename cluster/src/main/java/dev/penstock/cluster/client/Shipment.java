package dev.penstock.cluster.client;

import dev.penstock.cluster.control.ClassPath;
import dev.penstock.cluster.control.Request;
import dev.penstock.cluster.data.JobFiles;
import dev.penstock.storage.FileKind;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Sends a job's plan, and the classes that the members lack, to the cluster's data directory. */
final class Shipment {
    private static final int PIECE_BYTES = 4 << 20;
    private static final long MAX_BYTES = 1L << 30;

    private final Line line;
    private final String id;
    private long sentBytes;

    Shipment(Line line, String id) {
        this.line = line;
        this.id = id;
    }

    /** Sends the plan, then the caller's class path and the added jars, less what the members have. Returns how many jars. */
    int send(byte[] plan, ClassLoader classes, List<Path> added, Set<String> onMembers) throws IOException {
        Set<Path> entries = ClassPath.of(classes);
        for (Path jar : added) {
            ClassPath.add(jar, entries);
            if (!entries.contains(jar.normalize())) {
                throw new IllegalArgumentException(
                        jar + ", which was added to the job, is neither a jar nor a directory");
            }
        }
        try (OutputStream out = new Part(JobFiles.PLAN, "its plan")) {
            out.write(plan);
        }
        int jars = 0;
        for (NestedJar nested : NestedJar.of(classes)) {
            entries.removeIf(nested::isWithin);
            if (!onMembers.contains(nested.identify())) {
                try (OutputStream out = new Part(jars++, nested.url().toString())) {
                    nested.copyTo(out);
                }
            }
        }
        for (Path entry : entries) {
            if (!onMembers.contains(ClassPath.identify(entry))) {
                try (OutputStream out = new Part(jars++, entry.toString())) {
                    if (FileKind.of(entry) == FileKind.DIRECTORY) {
                        pack(entry, out);
                    } else {
                        Files.copy(entry, out);
                    }
                }
            }
        }
        return jars;
    }

    /** The working directory is often on the class path, and holds much that is no part of the program. */
    private static void pack(Path directory, OutputStream out) throws IOException {
        boolean onlyCode = Path.of("").toAbsolutePath().startsWith(directory);
        Path root = directory.toRealPath();
        ZipOutputStream jar = new ZipOutputStream(out);
        Files.walkFileTree(root, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) throws IOException {
                String name = root.relativize(file).toString().replace(File.separatorChar, '/');
                boolean isCode = name.endsWith(".class") || name.startsWith("META-INF/");
                if ((isCode || !onlyCode) && FileKind.of(file) == FileKind.REGULAR_FILE) {
                    jar.putNextEntry(new ZipEntry(name));
                    Files.copy(file, jar);
                }
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException e) throws IOException {
                if (e instanceof AccessDeniedException || e instanceof NoSuchFileException) {
                    return FileVisitResult.CONTINUE; // The submitter cannot load it either.
                }
                throw e;
            }
        });
        jar.close();
    }

    /** One file on the cluster, which is sent in pieces. */
    private final class Part extends OutputStream {
        private final int part;
        private final String what;
        private final ByteArrayOutputStream piece = new ByteArrayOutputStream();
        private long offset;

        Part(int part, String what) {
            this.part = part;
            this.what = what;
        }

        @Override
        public void write(int value) {
            piece.write(value);
        }

        @Override
        public void write(byte[] bytes, int start, int length) {
            for (int done = 0; done < length; done += PIECE_BYTES) {
                piece.write(bytes, start + done, Math.min(PIECE_BYTES, length - done));
                if (piece.size() >= PIECE_BYTES) {
                    send();
                }
            }
        }

        private void send() {
            byte[] bytes = piece.toByteArray();
            piece.reset();
            sentBytes += bytes.length;
            if (sentBytes > MAX_BYTES) {
                throw new IllegalArgumentException("The job's code passes 1 GiB with " + what
                        + ". Take what it does not need off the class path, and read data from files.");
            }
            line.ask(new Request.Upload(id, part, offset, bytes));
            offset += bytes.length;
        }

        @Override
        public void close() {
            if (piece.size() > 0) {
                send();
            }
        }
    }
}
