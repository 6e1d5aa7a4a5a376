package dev.penstock.testkit;

import dev.penstock.engine.seeded.SeededScheduler;
import dev.penstock.engine.seeded.SimulatedDisk;
import dev.penstock.internal.Millis;
import dev.penstock.job.EngineConfig;
import dev.penstock.job.JobConfig;
import dev.penstock.job.JobMetrics;
import dev.penstock.job.JobStatus;
import dev.penstock.operator.Traits;
import dev.penstock.pipeline.Pipeline;
import dev.penstock.pipeline.Stage;
import dev.penstock.plan.Plan;
import dev.penstock.planner.UnreadResults;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Runs a pipeline on the calling thread, over several tasks, in an order that a seed decides. Take inputs, build stages on
 * them and attach outputs; the job starts with the first call that feeds or reads it. Each such call returns when the job has
 * nothing left to do, and throws {@code JobFailedException} if the job has failed.
 *
 * <pre>{@code
 * TestDriver driver = new TestDriver();
 * TestInput<String> words = driver.input();
 * TestOutput<String> firsts = driver.output(words.stage().distinct());
 * words.add("a", 1);
 * driver.crashAndRestore();
 * words.add("a", 2).add("b", 3);
 * assertEquals(List.of("a", "b"), firsts.items());
 * }</pre>
 */
public final class TestDriver implements AutoCloseable {
    private static final int DEFAULT_PARALLELISM = 3;

    private final Pipeline pipeline = Pipeline.create();
    private final EngineConfig engineConfig = new EngineConfig().setThreads(DEFAULT_PARALLELISM);
    private final JobConfig jobConfig = new JobConfig()
            .setName("test")
            .setCheckpointDirectory(Path.of("/checkpoints"))
            .setRestartLimit(0);
    private final SeededScheduler scheduler;
    private final SimulatedDisk disk;
    private @Nullable SimulatedProcess run;

    /** A driver with seed 0. */
    public TestDriver() {
        this(0);
    }

    /** A driver whose schedule and disk faults follow from a seed. Its clock stands at 0. */
    public TestDriver(long seed) {
        this.scheduler = new SeededScheduler(seed, 0);
        this.disk = new SimulatedDisk(seed);
    }

    /** Sets the number of tasks for each stage, before the job starts. The default is 3. */
    public TestDriver setParallelism(int tasks) {
        engineConfig().setThreads(tasks);
        return this;
    }

    /** The engine's settings, to change before the job starts. */
    public EngineConfig engineConfig() {
        requireNotStarted();
        return engineConfig;
    }

    /** The job's settings, such as codecs and parameters, to change before the job starts. */
    public JobConfig jobConfig() {
        requireNotStarted();
        return jobConfig;
    }

    /** The pipeline under test, for reading a {@link #source} or any other. */
    public Pipeline pipeline() {
        requireNotStarted();
        return pipeline;
    }

    /** Adds an endless input, whose timestamps and watermarks the test gives. */
    public <T> TestInput<T> input() {
        return new TestInput<>(this, new Traits(false, true, false));
    }

    /** As {@link #input}, for stages that need their input to end, such as an aggregate without a window. */
    public <T> TestInput<T> boundedInput() {
        return new TestInput<>(this, new Traits(true, true, false));
    }

    /** Makes a source that stands in for a real one, so that the job derives its own timestamps and watermarks. */
    public <T> TestSource<T> source(int splits) {
        return new TestSource<>(this, splits);
    }

    /** Records what a stage of this driver's pipeline emits. */
    public <T> TestOutput<T> output(Stage<T> stage) {
        requireNotStarted();
        return new TestOutput<>(this, stage);
    }

    /** Moves the wall clock on in one jump, which fires processing-time timers and ends timeouts. */
    public void advanceClock(Duration length) {
        long millis = Millis.notNegative("The clock's advance", length);
        run();
        scheduler.advance(millis);
        run();
    }

    /** The wall clock, in epoch milliseconds. */
    public long clockMillis() {
        return scheduler.uptimeMillis();
    }

    /** Lets the job do all that it can at the present time. Only needed after something outside the driver has changed. */
    public void run() {
        started().settle();
    }

    /** Takes a checkpoint and commits it. */
    public void checkpoint() {
        started().checkpoint();
    }

    /** Takes a checkpoint, loses the process and the power, and starts the job again from what the disk kept. */
    public void crashAndRestore() {
        crashAndRestore(engineConfig.getThreads());
    }

    /** As {@link #crashAndRestore()}, with another number of tasks for each stage. */
    public void crashAndRestore(int parallelism) {
        SimulatedProcess crashing = started();
        engineConfig.setThreads(parallelism);
        crashing.checkpoint();
        crashing.crash();
        run = null;
        run();
    }

    /** Takes a checkpoint, and reads from it the keyed state of the {@code process} stage with this name. */
    public TestState state(String stage) {
        checkpoint();
        return new TestState(started().plan, stage, started().lastCheckpoint());
    }

    /** Where the job stands: {@code COMPLETED} once all inputs have ended. */
    public JobStatus status() {
        run();
        return started().job.getStatus();
    }

    /** The job's counts since it started or was last restored. */
    public JobMetrics metrics() {
        run();
        return started().job.getMetrics();
    }

    /** Cancels the job, which closes its services and sinks. The driver itself holds no thread or file. */
    @Override
    public void close() {
        if (run != null) {
            run.close();
        }
    }

    private SimulatedProcess started() {
        Plan plan = UnreadResults.dropBefore(DriverStep.install(pipeline.toPlan()), step -> step instanceof DriverStep);
        if (run == null) {

            run = new SimulatedProcess(plan, engineConfig, jobConfig, scheduler, disk);
        } else if (plan.nodes().size() != run.plan.nodes().size()) {
            throw alreadyStarted();
        }
        return run;
    }

    private void requireNotStarted() {
        if (run != null) {
            throw alreadyStarted();
        }
    }

    private static IllegalStateException alreadyStarted() {
        return new IllegalStateException(
                "The job has started. Build and configure all of it before feeding an input or reading an output.");
    }
}
