package dev.penstock.simulation;

import dev.penstock.storage.Disk;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;

/** Keeps directories of a simulated disk in zip files, which is what fixtures of checkpoints are. */
public final class DiskImages {
    private DiskImages() {}

    /** Unpacks an image onto a disk, and closes it. */
    public static void load(InputStream image, Disk disk) throws IOException {
        try (ZipInputStream zip = new ZipInputStream(image)) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                Path file = Path.of("/", entry.getName());
                disk.createDirectories(file.getParent());
                try (Disk.Output out = disk.create(file)) {
                    out.write(ByteBuffer.wrap(zip.readAllBytes()));
                }
            }
        }
    }

    /** Packs the files of some directories into an image. */
    public static void save(Disk disk, List<Path> directories, Path image) throws IOException {
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(image))) {
            for (Path directory : directories) {
                for (String name : disk.list(directory)) {
                    Path stored = directory.resolve(name);
                    zip.putNextEntry(new ZipEntry(stored.toString().substring(1)));
                    zip.write(disk.read(stored, 0, (int) disk.size(stored)));
                }
            }
        }
    }
}
