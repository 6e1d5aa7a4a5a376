package dev.penstock.engine.checkpoint;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.engine.seeded.SimulatedDisk;
import dev.penstock.job.JobConfig;
import dev.penstock.storage.Disk;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class AttachmentsTest {
    private static final Path SOURCE = Path.of("spill", "run");
    private static final Path DATA = Path.of("checkpoints", "data-2-1");
    private static final byte[] CONTENT = "never synced by its writer".getBytes(UTF_8);
    private static final EncodedTable ATTACHED =
            new EncodedTable("sink", EncodedTable.ATTACHED + "run", 0, true, new byte[0], Map.of(), SOURCE, null);

    @Test
    void fileOfTheSameFileSystemTakesNoMoreSpace() throws IOException {
        SimulatedDisk disk = diskWithSource(0);
        disk.setCapacity(CONTENT.length);

        assertThat(disk.read(attach(disk), 0, CONTENT.length)).isEqualTo(CONTENT);
    }

    @ParameterizedTest
    @ValueSource(strings = {"nothing", "link", "truncate"})
    void fileOutlivesItsSourceAndAPowerCut(String failing) throws IOException {
        for (int seed = 0; seed < 20; seed++) {
            SimulatedDisk disk = diskWithSource(seed);
            Path copy = attach(failingAt(failing, disk));
            disk.syncDirectory(DATA.getParent());
            disk.delete(SOURCE);
            disk.powerCut();

            assertThat(disk.read(copy, 0, CONTENT.length)).isEqualTo(CONTENT);
        }
    }

    @Test
    void largeFileIsWrittenOnceAndForcesNoFullCheckpoint() throws IOException {
        int size = 2 << 20;
        SimulatedDisk disk = diskWithSource(0);
        disk.delete(SOURCE);
        try (Disk.Output out = disk.create(SOURCE)) {
            out.write(ByteBuffer.allocate(size));
        }
        CheckpointWriter writer = CheckpointWriter.claim(
                new CheckpointDirectory(disk, DATA.getParent()),
                List.of(),
                new JobConfig(),
                true,
                (stored, matched) -> matched,
                new UUID(0, 0));

        assertThat(writer.write(List.of(ATTACHED, smallTable()))).isGreaterThan(size);
        assertThat(writer.needsEverything()).isFalse();
        assertThat(writer.write(List.of(ATTACHED, smallTable()))).isLessThan(1000);
    }

    private static EncodedTable smallTable() {
        return new EncodedTable("counts", "rows", 0, true, new byte[0], Map.of(0, ByteBuffer.allocate(8)), null, null);
    }

    private static SimulatedDisk diskWithSource(long seed) throws IOException {
        SimulatedDisk disk = new SimulatedDisk(seed);
        disk.createDirectories(SOURCE.getParent());
        disk.createDirectories(DATA.getParent());
        try (Disk.Output out = disk.create(SOURCE)) {
            out.write(ByteBuffer.wrap(CONTENT));
        }
        return disk;
    }

    private static Disk failingAt(String operation, Disk disk) {
        return (Disk) Proxy.newProxyInstance(
                Disk.class.getClassLoader(), new Class<?>[] {Disk.class}, (proxy, method, arguments) -> {
                    if (method.getName().equals(operation)) {
                        throw new IOException("Cannot " + operation);
                    }
                    return method.invoke(disk, arguments);
                });
    }

    private static Path attach(Disk disk) throws IOException {
        Manifest empty = new Manifest(new UUID(0, 0), false, List.of(), List.of());
        List<EncodedTable> stored = new TableWriter(new CheckpointDirectory(disk, DATA.getParent()), empty)
                .write(List.of(ATTACHED), DATA.getFileName().toString());
        return DATA.resolveSibling(stored.get(0).stored().file());
    }
}
