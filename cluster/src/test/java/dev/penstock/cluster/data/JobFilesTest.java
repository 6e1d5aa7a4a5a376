package dev.penstock.cluster.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.cluster.net.Release;
import dev.penstock.cluster.wire.Throwables;
import dev.penstock.job.JobMetrics;
import dev.penstock.job.JobStatus;
import dev.penstock.job.Metric;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JobFilesTest {
    @TempDir
    Path directory;

    private JobFiles files;

    @BeforeEach
    void createTwoJobs() throws IOException {
        files = new JobFiles(new DataDirectory(directory).create());
        for (String id : List.of("000000000000000a", "000000000000000b")) {
            files.write(id, JobFiles.PLAN, 0, new byte[1]);
            files.create(JobRecord.of(new JobRecord.Submission(id, null, 1, "0.0.9", 0, true, null)));
        }
    }

    private void changeByte(int index) throws IOException {
        Path file = directory.resolve("jobs/000000000000000a/record");
        byte[] bytes = Files.readAllBytes(file);
        bytes[index]++;
        Files.write(file, bytes);
    }

    @Test
    void aRecordOfALaterFormatIsRefusedAndHoldsUpNoOther() throws IOException {
        changeByte(3);
        assertThatThrownBy(() -> files.get("000000000000000a")).hasMessageContainingAll("format 2", "up to format 1");
        assertThat(files.all()).extracting(JobRecord::id).containsExactly("000000000000000b");
    }

    @Test
    void aRecordOfFormatOneCanBeRead() throws IOException {
        JobRecord job = RecordFile.read(Path.of("src/test/resources/job-record-format-1"), JobRecord.class);
        assertThat(job.name()).isEqualTo("fixture");
        assertThat(job.status()).isEqualTo(JobStatus.FAILED);
        assertThat(job.metrics().count("generateSource", Metric.ITEMS_READ)).isEqualTo(3);
        assertThat(job.metrics().subTasks()).isEmpty();
        assertThat(job.failure().message()).isEqualTo("It broke");
        assertThat(Throwables.fromBytes(job.failure().exception(), getClass().getClassLoader()))
                .isInstanceOf(IOException.class)
                .hasMessage("no space");
    }

    @Test
    void aMemberCardOfFormatOneCanBeRead() throws IOException {
        assertThat(RecordFile.read(Path.of("src/test/resources/member-card-format-1"), MemberCard.class))
                .isEqualTo(new MemberCard("0a-1b", "127.0.0.1:5701", "dev", 42, 1000));
    }

    @Test
    void anOlderRecordOfAnExceptionWhoseClassIsMissingGivesItsTextAndNoFalseTrace() throws IOException {
        JobRecord job =
                RecordFile.read(Path.of("src/test/resources/job-record-format-1-own-exception"), JobRecord.class);
        Throwable cause =
                Throwables.fromBytes(job.failure().exception(), getClass().getClassLoader());
        assertThat(cause).hasMessageEndingWith("Rude: no greeting");
        assertThat(cause.getStackTrace()).isEmpty();
        assertThat(job.metrics().cluster()).isEqualTo(JobMetrics.Cluster.NONE);
        assertThat(job.metrics().restoredFrom()).isNull();
    }

    @Test
    void tracesOfFormatOneCanBeRead() throws IOException {
        JobTraces traces = new JobTraces(Path.of("src/test/resources/job-with-traces-format-1"));
        JobTraces.Standing standing = traces.standing();
        assertThat(standing.losses()).isEqualTo(3);
        assertThat(standing.isWaiting()).isTrue();
        assertThat(standing.metrics().restoredFrom()).isEqualTo(new JobMetrics.Restore(7, 1000));
        assertThat(standing.metrics().cluster().members()).containsExactly("127.0.0.1:5702");
        assertThat(standing.metrics().cluster().departures())
                .containsExactly(new JobMetrics.Departure("127.0.0.1:5701", 2000, true));
        Throwable cause =
                Throwables.fromBytes(traces.exit().exception(), getClass().getClassLoader());
        assertThat(cause).hasMessage("no greeting").hasRootCauseMessage("lost for words");
        assertThat(cause.getStackTrace()[0].getMethodName()).isEqualTo("main");
    }

    @Test
    void jobsAreTheOwnersAloneAlsoInDirectoriesThatOthersMayRead() throws IOException {
        Path open = directory.resolve("open");
        for (Path made : List.of(open, open.resolve("jobs"))) {
            Files.setPosixFilePermissions(Files.createDirectory(made), PosixFilePermissions.fromString("rwxr-xr-x"));
        }
        new JobFiles(new DataDirectory(open).create()).write("000000000000000c", JobFiles.PLAN, 0, new byte[1]);

        for (String name : List.of("open/jobs/000000000000000c", "open/checkpoints", "open/logs", "jobs")) {
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(directory.resolve(name))))
                    .as(name)
                    .isEqualTo("rwx------");
        }
    }

    @Test
    void aDamagedRecordIsNamed() throws IOException {
        changeByte(40);
        assertThatThrownBy(() -> files.get("000000000000000a")).hasMessageContaining("record is damaged");
    }

    @Test
    void codeFromAnotherReleaseMustBeSubmittedAgain() {
        assertThatIllegalStateException()
                .isThrownBy(() -> files.load(files.get("000000000000000a")))
                .withMessageContainingAll("0.0.9", Release.VERSION, "Submit it again");
    }
}
