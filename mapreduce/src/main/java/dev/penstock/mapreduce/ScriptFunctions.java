package dev.penstock.mapreduce;

import dev.penstock.io.text.Utf8;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.Source;
import org.jspecify.annotations.Nullable;

/** A job's functions in JavaScript. {@code map}, {@code finish} and each worker have an instance of the script of their own. */
record ScriptFunctions(String file, String text, Map<String, ScriptService> services) implements Functions {
    /** A worker works for one job only. */
    private static final ThreadLocal<@Nullable ScriptThread> OF_WORKER = new ThreadLocal<>();

    static ScriptFunctions load(Path file) {
        try (Context context = Sandbox.open()) {
            ScriptFunctions functions = new ScriptFunctions(file.toString(), Utf8.read(file), Map.of());
            functions.checkSyntax(context);
            return functions;
        } catch (IOException e) {
            throw new IllegalArgumentException("Cannot read the script: " + e, e);
        }
    }

    private void checkSyntax(Context context) {
        try {
            context.parse(source());
        } catch (PolyglotException e) {
            throw Sandbox.failure(e);
        }
    }

    ScriptFunctions withService(String name, ScriptService service) {
        Map<String, ScriptService> more = new HashMap<>(services);
        more.put(name, service);
        return new ScriptFunctions(file, text, more);
    }

    private Source source() {
        return Source.newBuilder("js", text, file).buildLiteral();
    }

    private ScriptThread start(String function, JobContext job) {
        return new ScriptThread(
                context -> new ScriptScope(context, source(), function, job, services), job.timeoutMillis);
    }

    @Override
    public void map(JobContext job, SubTaskList tasks) throws InterruptedException {
        try (ScriptThread script = start("map", job)) {
            script.call(scope -> {
                scope.require("reduce");
                scope.run("map", ScriptSubTaskList.methods(tasks));
                return null;
            });
        }
    }

    @Override
    public @Nullable Object reduce(JobContext job, SubTask task) throws InterruptedException {
        ScriptThread script = OF_WORKER.get();
        if (script == null) {
            script = start("reduce", job);
            OF_WORKER.set(script);
        }
        Map<String, Object> argument = Map.of("index", task.index(), "title", task.title(), "props", task.props());
        return script.call(scope -> scope.call("reduce", argument));
    }

    @Override
    public void workerEnds() {
        ScriptThread script = OF_WORKER.get();
        if (script != null) {
            OF_WORKER.remove();
            script.close();
        }
    }

    @Override
    public @Nullable Object finish(JobContext job, List<@Nullable Object> results) throws InterruptedException {
        try (ScriptThread script = start("finish", job)) {
            return script.call(scope -> scope.defines("finish") ? scope.call("finish", results) : results);
        }
    }
}
