package dev.penstock.engine.checkpoint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.job.JobFailedException;
import dev.penstock.job.JobStatus;
import dev.penstock.simulation.Rig;
import dev.penstock.simulation.Warnings;
import dev.penstock.storage.Checksum;
import dev.penstock.storage.Disk;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Disks that are full, read-only or damaged. */
class DiskFaultTest {
    @RegisterExtension
    final Warnings warnings = new Warnings();

    private final Rig rig = new Rig();
    private final Counting counting = new Counting();

    private void breakDisk(boolean full) {
        rig.disk.setCapacity(full ? 0 : Long.MAX_VALUE);
        rig.disk.setReadOnly(!full);
    }

    private void mendDisk() {
        rig.disk.setCapacity(Long.MAX_VALUE);
        rig.disk.setReadOnly(false);
    }

    private void startWithACheckpoint() {
        counting.words.add(0, "a", "b", "c");
        rig.start(counting.pipeline());
        rig.checkpoint();
        counting.words.add(0, "a");
    }

    private void assertRestoresExactly() {
        counting.words.add(0, "a");
        counting.words.end();
        rig.start(counting.pipeline());
        assertThat(counting.output.items()).containsExactlyInAnyOrder("a=1", "b=1", "c=1", "a=2", "a=3");
    }

    @ParameterizedTest
    @CsvSource({"true, No space left", "false, Read-only"})
    void aFailedCheckpointIsLoudAndTheNextCoversItsChanges(boolean full, String cause) throws IOException {
        startWithACheckpoint();
        Map<String, ByteBuffer> good = rig.checkpointFiles();
        breakDisk(full);
        rig.checkpoint();
        assertThat(warnings.messages()).singleElement().asString().contains(Rig.JOB_DIRECTORY.toString(), cause);
        assertThat(rig.job.getMetrics().checkpoints().failed()).isOne();
        assertThat(rig.checkpointFiles()).isEqualTo(good);
        assertThat(counting.output.items()).hasSize(3);

        mendDisk();
        rig.checkpoint();
        assertThat(counting.output.items()).hasSize(4);
        rig.crash();
        assertRestoresExactly();
    }

    @ParameterizedTest
    @ValueSource(strings = {"create", "link", "syncDirectory", "delete", "list"})
    void anErrorAtAnyStepOfACheckpointCostsOnlyThatOne(String failing) {
        for (int nth = 1; nth <= 3; nth++) {
            Rig machine = new Rig(nth);
            Counting job = new Counting();
            AtomicInteger untilError = new AtomicInteger(-1);
            machine.submit(job.pipeline(), Rig.config(), WatchedDisk.of(machine.disk, (operation, path) -> {
                if (operation.equals(failing) && untilError.decrementAndGet() == 0) {
                    throw new IOException("Input/output error");
                }
                return null;
            }));
            job.words.add(0, "a", "b", "c");
            machine.checkpoint();
            untilError.set(nth);
            for (int round = 0; round < 4; round++) {
                job.words.add(0, "a");
                machine.checkpoint();
            }
            assertThat(machine.job.getMetrics().checkpoints().failed()).isOne();
            machine.crash();
            job.words.add(0, "a", "b");
            job.words.end();
            machine.start(job.pipeline());
            assertThat(job.output.items()).hasSize(9).contains("a=6", "b=2");
        }
    }

    @Test
    void aLinkThatSucceedsAndSaysThatItsNameIsTakenIsNoRival() {
        rig.submit(counting.pipeline(), Rig.config(), WatchedDisk.repeatingLinks(rig.disk));
        counting.words.add(0, "a", "a");
        counting.words.end();
        rig.job.join();
        assertThat(counting.output.items()).containsExactly("a=1", "a=2");
        assertThat(warnings.messages()).isEmpty();
    }

    @Test
    void aRivalIsNoticedAfterAManifestCouldNotBeLinked() {
        AtomicBoolean linkFails = new AtomicBoolean();
        rig.submit(counting.pipeline(), Rig.config(), WatchedDisk.of(rig.disk, (operation, path) -> {
            if (operation.equals("link") && linkFails.getAndSet(false)) {
                throw new IOException("Input/output error");
            }
            return null;
        }));
        rig.settle();
        linkFails.set(true);
        rig.checkpoint();
        new Rig(1, rig.disk).submit(counting.pipeline(), Rig.config(), WatchedDisk.withoutLocks(rig.disk));
        rig.checkpoint();
        assertThat(rig.job.getStatus()).isEqualTo(JobStatus.FAILED);
        assertThatThrownBy(rig.job::join).hasMessageContaining("taken over");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aDiskThatStaysBrokenFailsTheJobAndKeepsTheLastGoodCheckpoint(boolean full) {
        startWithACheckpoint();
        breakDisk(full);
        assertThatThrownBy(rig.job::join)
                .isInstanceOf(JobFailedException.class)
                .hasMessageContaining(full ? "No space left" : "Read-only");
        mendDisk();
        assertRestoresExactly();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aFailingCheckpointBlocksNeitherSuspendNorCancel(boolean suspend) {
        startWithACheckpoint();
        breakDisk(true);
        rig.checkpoint();
        if (suspend) {
            rig.job.suspend();
        } else {
            rig.job.cancel();
            rig.settle();
        }
        assertThat(rig.job.getStatus()).isEqualTo(suspend ? JobStatus.SUSPENDED : JobStatus.CANCELLED);
        mendDisk();
        assertRestoresExactly();
    }

    @Test
    void aReadOnlyDirectoryIsRefusedAtSubmission() {
        breakDisk(false);
        assertThatThrownBy(() -> rig.start(counting.pipeline()))
                .isInstanceOf(UncheckedIOException.class)
                .hasMessageContainingAll(Rig.JOB_DIRECTORY.toString(), "Read-only");
    }

    private void assertRefusedNaming(String file, String... words) {
        int committed = counting.output.items().size();
        assertThatThrownBy(() -> {
                    rig.start(counting.pipeline());
                    assertThat(rig.job.getStatus()).isEqualTo(JobStatus.FAILED);
                    rig.job.join();
                })
                .hasMessageContaining(Rig.JOB_DIRECTORY.resolve(file).toString())
                .hasMessageContainingAll(words);
        assertThat(counting.output.items()).hasSize(committed);
    }

    private void replace(String name, byte[] content) throws IOException {
        rig.disk.delete(Rig.JOB_DIRECTORY.resolve(name));
        try (Disk.Output out = rig.disk.create(Rig.JOB_DIRECTORY.resolve(name))) {
            out.write(ByteBuffer.wrap(content));
        }
    }

    /** The newest file of a kind: a power cut may have brought older ones back. */
    private String fileNamed(String prefix) throws IOException {
        return rig.checkpointFiles().keySet().stream()
                .filter(name -> name.startsWith(prefix))
                .max(Comparator.naturalOrder())
                .orElseThrow();
    }

    @ParameterizedTest
    @ValueSource(strings = {"manifest-", "data-"})
    void damageToAnyByteIsNamedAndAGoodCopyMendsIt(String prefix) throws IOException {
        startWithACheckpoint();
        rig.crash();
        String file = fileNamed(prefix);
        byte[] good = rig.checkpointFiles().get(file).array();
        for (int offset = 0; offset < good.length; offset++) {
            byte[] bad = good.clone();
            bad[offset] ^= (byte) (1 << offset % 8);
            replace(file, bad);
            assertRefusedNaming(file, "damaged");
            replace(file, Arrays.copyOf(good, offset));
            assertRefusedNaming(file, "damaged");
        }
        replace(file, good);
        assertRestoresExactly();
    }

    @ParameterizedTest
    @ValueSource(strings = {"manifest-", "data-"})
    void aMissingFileIsNoReasonToStartOverUnasked(String prefix) throws IOException {
        startWithACheckpoint();
        rig.crash();
        String data = fileNamed("data-");
        for (String name : rig.checkpointFiles().keySet()) {
            if (name.startsWith(prefix)) {
                rig.disk.delete(Rig.JOB_DIRECTORY.resolve(name));
            }
        }
        assertRefusedNaming(data, "missing", "startAfresh");

        counting.words.end();
        rig.start(counting.pipeline(), Rig.config().startAfresh());
        assertThat(rig.job.getStatus()).isEqualTo(JobStatus.COMPLETED);
        assertThat(rig.checkpointFiles().keySet()).singleElement().asString().startsWith("manifest-");
    }

    @Test
    void aNewerFormatIsRefusedWithBothVersions() throws IOException {
        startWithACheckpoint();
        rig.job.suspend();
        String file = fileNamed("manifest-");
        byte[] bytes = rig.checkpointFiles().get(file).array();
        ByteBuffer manifest = ByteBuffer.wrap(bytes).putInt(Long.BYTES, 7);
        int end = manifest.limit() - Integer.BYTES;
        manifest.putInt(end, Checksum.of(manifest.slice(0, end)));
        replace(file, bytes);
        assertRefusedNaming(file, "has format 7", "up to format 1");
    }
}
