package dev.penstock.engine.seeded;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.storage.Disk;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SimulatedDiskTest {
    private static final Path DIRECTORY = Path.of("/data");
    private static final Path A = DIRECTORY.resolve("a");
    private static final Path B = DIRECTORY.resolve("b");

    private interface Script {
        void run(SimulatedDisk disk) throws IOException;
    }

    @Test
    void behavesLikeTheLocalDiskUntilSomethingFails(@TempDir Path root) throws IOException {
        for (int seed = 0; seed < 10; seed++) {
            Path directory = root.resolve("run" + seed);
            assertThat(randomOperations(new SimulatedDisk(seed), directory, seed))
                    .isEqualTo(randomOperations(Disk.local(), directory, seed));
        }
    }

    private static List<Object> randomOperations(Disk disk, Path directory, long seed) throws IOException {
        SplittableRandom random = new SplittableRandom(seed);
        List<Object> seen = new ArrayList<>(disk.list(directory));
        disk.createDirectories(directory.resolve("f1.d"));
        for (int i = 0; i < 150; i++) {
            Path one = directory.resolve("f" + random.nextInt(4));
            Path other = directory.resolve("f" + random.nextInt(4));
            try {
                switch (random.nextInt(7)) {
                    case 0, 1 -> write(disk, one, "text " + i, false);
                    case 2 -> disk.rename(one, other);
                    case 3 -> disk.link(one, other);
                    case 4 -> disk.delete(one);
                    case 5 -> disk.truncate(one, random.nextInt(12));
                    default -> seen.add(Arrays.toString(disk.read(one, random.nextInt(6), random.nextInt(6))));
                }
            } catch (IOException e) {
                seen.add(e.getClass());
            }
            seen.add(List.of(disk.list(directory), disk.exists(one) ? text(disk, one) : "none"));
        }
        return seen;
    }

    @Test
    void syncedFileSurvives() throws IOException {
        assertThat(outcomes(disk -> writeDurably(disk, A, "old"))).containsExactly("{a=old}");
    }

    @Test
    void fileInAnUnsyncedDirectoryMayVanish() throws IOException {
        assertThat(outcomes(disk -> {
                    write(disk, A, "1", true);
                    write(disk, B, "2", true);
                }))
                .containsExactlyInAnyOrder("{}", "{a=1}", "{b=2}", "{a=1, b=2}");
    }

    @Test
    void unsyncedTailIsKeptLostTornOrGarbled() throws IOException {
        Set<String> outcomes = outcomes(disk -> {
            Disk.Output out = disk.create(A);
            out.write(bytes("head"));
            out.sync();
            out.write(bytes("tail"));
            disk.syncDirectory(DIRECTORY);
        });
        assertThat(outcomes).contains("{a=head}", "{a=headta}", "{a=headtail}").allMatch(o -> o.startsWith("{a=head"));
        assertThat(outcomes).anyMatch(o -> o.contains("\0")).hasSizeGreaterThan(20);
    }

    @Test
    void unsyncedRenameHappensWhollyOrNotAtAll() throws IOException {
        assertThat(outcomes(disk -> {
                    writeDurably(disk, A, "new");
                    writeDurably(disk, B, "old");
                    disk.rename(A, B);
                }))
                .containsExactlyInAnyOrder("{a=new, b=old}", "{b=new}");
    }

    @Test
    void killKeepsChangesWithoutSyncingThem() throws IOException {
        assertThat(outcomes(disk -> {
                    writeDurably(disk, A, "1");
                    disk.link(A, B);
                    disk.delete(A);
                    disk.kill();
                    assertThat(contents(disk)).isEqualTo("{b=1}");
                }))
                .containsExactlyInAnyOrder("{}", "{a=1}", "{b=1}", "{a=1, b=1}");
    }

    @Test
    void deadProcessLosesItsLocksAndOutputs() throws IOException {
        SimulatedDisk disk = newDisk(1);
        Closeable stale = disk.tryLock(A);
        Disk.Output out = disk.create(B);
        assertThat(disk.tryLock(A)).isNull();

        disk.kill();
        Closeable fresh = disk.tryLock(A);
        stale.close();
        assertThat(disk.tryLock(A)).isNull();
        fresh.close();
        assertThat(disk.tryLock(A)).isNotNull();
        assertThatThrownBy(() -> out.write(bytes("x"))).isInstanceOf(ClosedChannelException.class);
    }

    @Test
    void crashStopsTheChosenOperationAndAllLaterOnes() throws IOException {
        Set<String> written = new HashSet<>();
        for (int seed = 0; seed < 50; seed++) {
            SimulatedDisk disk = newDisk(seed);
            disk.crashAfter(2);
            Disk.Output out = disk.create(A);
            assertThatThrownBy(() -> out.write(bytes("ab"))).isInstanceOf(SimulatedDisk.Crash.class);
            assertThatThrownBy(() -> out.write(bytes("cd"))).isInstanceOf(SimulatedDisk.Crash.class);
            assertThatThrownBy(() -> disk.delete(A)).isInstanceOf(SimulatedDisk.Crash.class);
            disk.kill();
            written.add(text(disk, A));
            disk.delete(A);
        }
        assertThat(written).containsExactlyInAnyOrder("", "a", "ab");
    }

    @Test
    void fullDiskStoresWhatFitsUntilSpaceIsFreed() throws IOException {
        SimulatedDisk disk = newDisk(1);
        disk.setCapacity(5);
        write(disk, A, "abc", true);
        assertThatThrownBy(() -> write(disk, B, "defg", true)).hasMessage("No space left on device");
        assertThat(contents(disk)).isEqualTo("{a=abc, b=de}");
        disk.delete(B);
        disk.link(A, B);
        write(disk, DIRECTORY.resolve("c"), "hi", true);
    }

    @Test
    void readOnlyDiskRefusesChanges() throws IOException {
        SimulatedDisk disk = newDisk(1);
        write(disk, A, "abc", true);
        disk.setReadOnly(true);
        List<Script> changes = List.of(
                d -> d.create(B),
                d -> d.delete(A),
                d -> d.rename(A, B),
                d -> d.link(A, B),
                d -> d.truncate(A, 0),
                d -> d.createDirectories(B),
                d -> d.tryLock(A));
        for (Script change : changes) {
            assertThatThrownBy(() -> change.run(disk)).hasMessageContaining("Read-only file system");
        }
        assertThat(contents(disk)).isEqualTo("{a=abc}");
    }

    @Test
    void corruptionChangesOneByteForGood() throws IOException {
        assertThat(outcomes(disk -> {
                    writeDurably(disk, A, "abc");
                    disk.corrupt(A, 1);
                }))
                .allMatch(outcome -> outcome.matches("(?s)\\{a=a[^b]c}"));
    }

    /** What a power cut after a script can leave. Each seed runs twice, and must give the same both times. */
    private static Set<String> outcomes(Script script) throws IOException {
        Set<String> outcomes = new HashSet<>();
        for (int seed = 0; seed < 300; seed++) {
            String outcome = outcome(script, seed);
            assertThat(outcome(script, seed)).isEqualTo(outcome);
            outcomes.add(outcome);
        }
        return outcomes;
    }

    private static String outcome(Script script, long seed) throws IOException {
        SimulatedDisk disk = newDisk(seed);
        script.run(disk);
        disk.powerCut();
        String outcome = contents(disk);
        disk.powerCut();
        assertThat(contents(disk)).as("what survived one power cut is durable").isEqualTo(outcome);
        return outcome;
    }

    private static SimulatedDisk newDisk(long seed) throws IOException {
        SimulatedDisk disk = new SimulatedDisk(seed);
        disk.createDirectories(DIRECTORY);
        return disk;
    }

    private static void writeDurably(Disk disk, Path file, String text) throws IOException {
        write(disk, file, text, true);
        disk.syncDirectory(DIRECTORY);
    }

    private static void write(Disk disk, Path file, String text, boolean sync) throws IOException {
        try (Disk.Output out = disk.create(file)) {
            out.write(bytes(text));
            if (sync) {
                out.sync();
            }
        }
    }

    private static String contents(Disk disk) throws IOException {
        Map<String, String> contents = new TreeMap<>();
        for (String name : disk.list(DIRECTORY)) {
            contents.put(name, text(disk, DIRECTORY.resolve(name)));
        }
        return contents.toString();
    }

    private static String text(Disk disk, Path file) throws IOException {
        return new String(disk.read(file, 0, (int) disk.size(file)), ISO_8859_1);
    }

    private static ByteBuffer bytes(String text) {
        return ByteBuffer.wrap(text.getBytes(ISO_8859_1));
    }
}
