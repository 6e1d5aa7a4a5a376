package dev.penstock.mapreduce;

import static java.util.Objects.requireNonNull;

import dev.penstock.Penstock;
import dev.penstock.aggregate.Aggregates;
import dev.penstock.function.BiConsumerFn;
import dev.penstock.function.BiFn;
import dev.penstock.function.ConsumerFn;
import dev.penstock.internal.Millis;
import dev.penstock.internal.TemporaryList;
import dev.penstock.job.JobConfig;
import dev.penstock.job.JobFailedException;
import dev.penstock.pipeline.Pipeline;
import dev.penstock.pipeline.Stage;
import dev.penstock.plan.Node;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A job in three functions: {@code map} lists the sub-tasks, {@code reduce} runs each of them, in parallel, and
 * {@code finish} makes the job's result of theirs.
 *
 * <pre>{@code
 * List<Long> sizes = MapReduceJob.of(
 *                 (job, tasks) -> files.forEach(file -> tasks.addSinglePropertyTask(file, "path", file)),
 *                 (job, task) -> Files.size(Path.of((String) task.props().get("path"))))
 *         .run(engine, new JobConfig());
 * }</pre>
 */
public final class MapReduceJob<R extends @Nullable Object> {
    private static final Duration CHECKPOINT_INTERVAL = Duration.ofSeconds(1);

    private Functions functions;
    private Limits limits = Limits.DEFAULT;
    private ConsumerFn<Progress> listener = progress -> {};

    private MapReduceJob(Functions functions) {
        this.functions = functions;
    }

    /** A job whose result is the list of its sub-tasks' results, in the order added. */
    public static <T> MapReduceJob<List<T>> of(
            BiConsumerFn<JobContext, SubTaskList> map, BiFn<JobContext, SubTask, ? extends T> reduce) {
        return MapReduceJob.<T, List<T>>of(map, reduce, (job, results) -> results);
    }

    /** A job whose result {@code finish} makes from that list. */
    public static <T, R> MapReduceJob<R> of(
            BiConsumerFn<JobContext, SubTaskList> map,
            BiFn<JobContext, SubTask, ? extends T> reduce,
            BiFn<JobContext, List<T>, ? extends R> finish) {
        return new MapReduceJob<>(
                new Functions.InJava<T>(requireNonNull(map), requireNonNull(reduce), requireNonNull(finish)));
    }

    /**
     * A job whose functions a JavaScript file defines. Its result is made of maps, lists, strings, numbers and booleans.
     *
     * @throws IllegalArgumentException if the file cannot be read, or is not valid JavaScript in UTF-8
     */
    public static MapReduceJob<@Nullable Object> script(Path file) {
        return new MapReduceJob<>(ScriptFunctions.load(file));
    }

    /** Lets the script call {@code job.services.NAME(…)}. */
    public MapReduceJob<R> addService(String name, ScriptService service) {
        if (!(functions instanceof ScriptFunctions script)) {
            throw new IllegalStateException("Services are for scripts; functions in Java call what they need");
        }
        functions = script.withService(requireNonNull(name), requireNonNull(service));
        return this;
    }

    /** Gives the script the services {@code readText(path)} and {@code listFiles([path])}, within a directory. */
    public MapReduceJob<R> allowRead(Path directory) {
        ReadableDirectory files = ReadableDirectory.of(directory);
        return addService("readText", files::readText).addService("listFiles", files::listFiles);
    }

    /** Sets the most sub-tasks that run at once in the whole job. The default is one for each of the engine's threads. */
    public MapReduceJob<R> setConcurrency(int subTasks) {
        limits = new Limits(
                Node.checkParallelism(subTasks), limits.retries(), limits.backoffMillis(), limits.timeoutMillis());
        return this;
    }

    /** Sets how often a sub-task is tried again, and the first pause, which doubles up to six times. The default is 2 and 1 s. */
    public MapReduceJob<R> setRetries(int retries, Duration backoff) {
        if (retries < 0) {
            throw new IllegalArgumentException("The number of retries must not be negative, but is " + retries);
        }
        limits = new Limits(
                limits.concurrency(), retries, Millis.notNegative("The backoff", backoff), limits.timeoutMillis());
        return this;
    }

    /** Sets how long an attempt at a sub-task, or any call of a script, may take. The default is ten minutes. */
    public MapReduceJob<R> setTimeout(Duration timeout) {
        limits = new Limits(
                limits.concurrency(),
                limits.retries(),
                limits.backoffMillis(),
                Millis.positive("The timeout", timeout));
        return this;
    }

    /** Sets who hears of each sub-task. It is called from several threads, in the process that runs the sub-task. */
    public MapReduceJob<R> onProgress(ConsumerFn<Progress> listener) {
        this.listener = requireNonNull(listener);
        return this;
    }

    /**
     * Runs the job, from its checkpoint if the configuration names one, and returns its result. Unless the configuration
     * sets another interval, checkpoints are a second apart.
     *
     * @throws JobFailedException if a function throws, or a sub-task fails for good; a rerun does only what is left
     */
    @SuppressWarnings({"unchecked", "NullAway"}) // R is nullable where finish may return null.
    public R run(Penstock engine, JobConfig config) {
        JobConfig own = config.copy();
        if (own.getCheckpointInterval().equals(new JobConfig().getCheckpointInterval())) {
            own.setCheckpointInterval(CHECKPOINT_INTERVAL);
        }
        List<Finish.Result> results = TemporaryList.collect(
                engine::<Finish.Result>getList,
                engine::removeList,
                list -> engine.newJob(pipeline(list), own).join());
        return (R) results.get(0).value();
    }

    @SuppressWarnings("NullAway") // A map that returns null drops the item.
    private Pipeline pipeline(String list) {
        Pipeline pipeline = Pipeline.create();
        Stage<Report> reports = pipeline.readFrom(new SubTaskSource(functions, limits, listener))
                .setName("sub-tasks");
        reports.map(report -> report instanceof Report.Done done ? done : null)
                .aggregate(Aggregates.toList())
                .setName("results")
                .writeTo(Finish.sink(functions, limits, list))
                .setName("finish");
        reports.map(report -> report instanceof Report.Drained drained ? drained : null)
                .writeTo(Verdict.sink())
                .setName("reduce")
                .setParallelism(1);
        return pipeline;
    }
}
