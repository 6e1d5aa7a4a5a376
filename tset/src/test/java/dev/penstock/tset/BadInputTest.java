package dev.penstock.tset;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.function.Fn;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BadInputTest {
    private static void assertRefused(WorkerJob.Builder job, String message) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Submitter.submitJob(job.build()))
                .withMessageContaining(message);
        assertThat(ProcessHandle.current().children()).isEmpty();
    }

    private static void assertFails(Worker body, String message) {
        assertThatThrownBy(() -> Submitter.submitJob(Scripted.job(body).build()))
                .hasMessageContaining(message);
    }

    private static WorkerJob.Builder neverRun() {
        return Scripted.job(workers -> {
            throw new AssertionError("The job has started");
        });
    }

    @Test
    void resourcesThatTheMachineLacksAreRefusedBeforeAnythingStarts() {
        assertRefused(neverRun().addComputeResource(100_000, 512, 1), "cannot have 100000 CPUs");
        assertRefused(neverRun().addComputeResource(1, Integer.MAX_VALUE, 2), "2 x 2147483647 MB");
    }

    @ParameterizedTest
    @CsvSource({
        "0, 512, 2, more than 0 CPUs",
        "NaN, 512, 2, more than 0 CPUs",
        "1, 2, 512, 'at least 64 MB, not 2'",
        "1, 512, 0, 'from 1 to 256, not 0'",
        "1, 512, 256, 'from 1 to 256, not 257'",
        "1, 1024, 1, of one size"
    })
    void senselessResourcesAreRefusedAtTheCall(double cpus, int megabytes, int instances, String message) {
        assertThatIllegalArgumentException()
                .isThrownBy(
                        () -> neverRun().addComputeResource(1, 512, 1).addComputeResource(cpus, megabytes, instances))
                .withMessageContaining(message);
    }

    record NeedsArgument(int argument) implements Worker {
        @Override
        public void execute(WorkerEnvironment environment) {}
    }

    abstract static class Abstract implements Worker {}

    static final class Throwing extends Abstract {
        Throwing() {
            throw new IllegalStateException("no licence");
        }

        @Override
        public void execute(WorkerEnvironment environment) {}
    }

    @Test
    void aWorkerThatCannotBeBuiltIsRefusedBeforeAnythingStarts() {
        WorkerJob.Builder job = WorkerJob.newBuilder().addComputeResource(1, 512, 2);
        assertThatIllegalStateException().isThrownBy(job::build).withMessageContaining("setWorkerClass");
        assertRefused(job.setWorkerClass(NeedsArgument.class), "NeedsArgument cannot be built: it must be");
        assertRefused(job.setWorkerClass(Abstract.class), "a concrete class");
        assertRefused(job.setWorkerClass(Throwing.class.getName()), "no licence");
        assertThatThrownBy(() -> job.setWorkerClass("com.shop.Missing"))
                .hasMessageContaining("no worker class com.shop");
        assertThatThrownBy(() -> job.setWorkerClass("java.lang.String")).hasMessageContaining("does not implement");
    }

    @Test
    void aFunctionThatCannotBeCopiedIsRefusedWithWhatItHolds() {
        Thread thread = Thread.currentThread();
        assertFails(
                workers -> TSetEnvironment.initBatch(workers)
                        .createSource(new Range(1), 1)
                        .sink(n -> thread.isAlive()),
                "captures a java.lang.Thread");
    }

    @Test
    void whatAStreamCouldNeverGiveIsRefusedAtTheCall() {
        Fn<WorkerEnvironment, KeyedTSet<Integer, Integer>> stream = workers -> TSetEnvironment.initStreaming(workers)
                .createSource(new Range(1), 1)
                .mapToTuple(n -> new Tuple<>(n, n));
        assertFails(workers -> stream.apply(workers).keyedReduce(Integer::sum), "Use keyedWindow first");
        assertFails(workers -> stream.apply(workers).reduce((a, b) -> a), "Use window first");
        assertFails(workers -> stream.apply(workers).cache(), "cache waits for the end");
        assertFails(workers -> stream.apply(workers).getData(), "getData waits for the end");
        assertFails(workers -> stream.apply(workers).forEach(n -> {}), "End it with run()");
        assertFails(workers -> TSetEnvironment.initStreaming(workers).run(), "nothing to run");
        assertFails(workers -> stream.apply(workers).union(stream.apply(workers)), "from one environment");
    }

    @Test
    void mistakesInABatchAreNamed() {
        assertFails(
                workers -> TSetEnvironment.initBatch(workers).createSource(new Range(1), 0), "from 1 to 1024, not 0");
        assertFails(
                workers -> {
                    TSet<Integer> set = TSetEnvironment.initBatch(workers).createSource(new Range(1), 1);
                    set.addInput("ofset", set).map(new SetContract.AddOffset()).getData();
                },
                "no input \"offset\", only [ofset]");
        assertFails(
                workers -> {
                    throw new IOException("no such table");
                },
                "Scripted.execute threw java.io.IOException: no such table");
    }
}
