package dev.penstock.benchmarks.harness;

import dev.penstock.function.ConsumerFn;
import dev.penstock.function.SupplierFn;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;

/**
 * Times one job that fills a new topic, table or directory, after two smaller ones. Off the clock it reads the result back for the checksum.
 *
 * @param create makes the destination and returns its name
 * @param read adds the destination's content to the {@link Checksum}
 */
public record Writing(SupplierFn<String> create, Job job, ConsumerFn<String> read, ConsumerFn<String> drop)
        implements Measurement {
    private static final int WARM_UPS = 2;
    private static final int WOKEN_MEBIBYTES = 1200;

    public interface Job {
        void write(String destination, long size, Trial trial) throws Exception;
    }

    @Override
    public Sample take(Trial trial) throws Exception {
        for (int i = 0; i < WARM_UPS; i++) {
            String destination = create.get();
            job.write(destination, trial.size() / 4, trial);
            drop.accept(destination);
        }
        String destination = create.get();
        settleDisk();
        System.gc();
        wakePageCache();
        long startNanos = System.nanoTime();
        job.write(destination, trial.size(), trial);
        long elapsedNanos = System.nanoTime() - startNanos;
        read.accept(destination);
        drop.accept(destination);
        return new Sample(Checksum.takeTotal(), List.of(trial.size() * 1e3 / elapsedNanos));
    }

    /** Writes out what earlier work left in the page cache, which would otherwise slow whoever is measured next. */
    public static void settleDisk() throws IOException, InterruptedException {
        new ProcessBuilder("sync").start().waitFor();
    }

    /**
     * Fills some page cache and frees it again. A virtual machine may hand idle memory back to its host, and whoever then
     * touches it first pays several times the cost of a write.
     */
    private static void wakePageCache() throws IOException {
        Path file = Files.createTempFile(Directories.scratch(), "pages", null);
        byte[] mebibyte = new byte[1 << 20];
        try (OutputStream out =
                Files.newOutputStream(file, StandardOpenOption.WRITE, StandardOpenOption.DELETE_ON_CLOSE)) {
            for (int i = 0; i < WOKEN_MEBIBYTES; i++) {
                out.write(mebibyte);
            }
        }
    }
}
