package dev.penstock.mapreduce;

import static java.util.Objects.requireNonNull;

import dev.penstock.codec.StoredName;
import dev.penstock.io.Sink;
import dev.penstock.io.Sinks;
import dev.penstock.operator.FaultyJobException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs {@code finish}. Its result is committed like any output, so a crash at the very end does not lose it. */
final class Finish {
    @StoredName("mapreduce.Finish$Result")
    record Result(@Nullable Object value) {}

    private final Functions functions;
    private final JobContext job;
    private final List<Result> output;
    private @Nullable List<Report.Done> done;

    private Finish(Functions functions, JobContext job, List<Result> output) {
        this.functions = functions;
        this.job = job;
        this.output = output;
    }

    @SuppressWarnings("NullAway") // The builder takes null from prepare, which NullAway does not follow.
    static Sink<List<Report.Done>> sink(Functions functions, Limits limits, String list) {
        return Sinks.builder(
                        "finish",
                        context -> new Finish(
                                functions, new JobContext(context, limits.timeoutMillis()), context.list(list)))
                .<Result>transactional(Finish::prepare, (finish, result) -> finish.output.add(result))
                .build((finish, done) -> finish.done = done);
    }

    private @Nullable Result prepare() {
        if (done == null) {
            return null;
        }
        @Nullable Object[] results = new Object[done.size()];
        for (Report.Done each : done) {
            results[each.index()] = each.result();
        }
        done = null;
        try {
            return new Result(functions.finish(job, new ArrayList<>(Arrays.asList(results))));
        } catch (Exception e) {
            throw new FaultyJobException(e instanceof ScriptFailure ? requireNonNull(e.getMessage()) : e.toString(), e);
        }
    }
}
