package dev.penstock.mapreduce;

import dev.penstock.io.Utf8;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.Script;

/** A job's functions in JavaScript. Each thread runs an instance of the script of its own. */
final class ScriptFunctions implements Functions {
    private final String file;
    private final String source;
    private final Map<String, ScriptService> services;
    private transient @Nullable Script compiled;
    private transient @Nullable Map<Thread, ScriptScope> scopes;

    private ScriptFunctions(String file, String source, Map<String, ScriptService> services) {
        this.file = file;
        this.source = source;
        this.services = services;
    }

    static ScriptFunctions load(Path file) {
        try {
            ScriptFunctions functions = new ScriptFunctions(file.toString(), Utf8.read(file), Map.of());
            Sandbox.run(Long.MAX_VALUE, functions::compiled);
            return functions;
        } catch (IOException e) {
            throw new IllegalArgumentException("Cannot read the script: " + e, e);
        }
    }

    ScriptFunctions withService(String name, ScriptService service) {
        Map<String, ScriptService> more = new HashMap<>(services);
        more.put(name, service);
        return new ScriptFunctions(file, source, more);
    }

    private synchronized Script compiled(Context context) {
        if (compiled == null) {
            compiled = context.compileString(source, file, 1, null);
        }
        return compiled;
    }

    private synchronized Map<Thread, ScriptScope> scopes() {
        if (scopes == null) {
            scopes = Collections.synchronizedMap(new WeakHashMap<>());
        }
        return scopes;
    }

    /** A thread works for one job only, so its scope's context serves for all of its calls. */
    private ScriptScope scope(JobContext job, Context context) {
        ScriptScope scope = scopes().get(Thread.currentThread());
        if (scope == null) {
            scope = new ScriptScope(compiled(context), file, job, services, context);
            scopes().put(Thread.currentThread(), scope);
        }
        return scope;
    }

    @Override
    public void map(JobContext job, SubTaskList tasks) {
        Sandbox.run(job.timeoutMillis, context -> {
            ScriptScope scope = scope(job, context);
            scope.require("reduce");
            return scope.call("map", scope.object(ScriptSubTaskList.methods(tasks)));
        });
    }

    @Override
    public @Nullable Object reduce(JobContext job, SubTask task) {
        return call(job, "reduce", Map.of("index", task.index(), "title", task.title(), "props", task.props()));
    }

    @Override
    public @Nullable Object finish(JobContext job, List<@Nullable Object> results) {
        boolean isDefined =
                Sandbox.run(job.timeoutMillis, context -> scope(job, context).defines("finish"));
        return isDefined ? call(job, "finish", results) : results;
    }

    @SuppressWarnings("NullAway") // Rhino's action may give null.
    private @Nullable Object call(JobContext job, String function, Object argument) {
        return Sandbox.run(job.timeoutMillis, context -> {
            Object result = scope(job, context).call(function, argument);
            try {
                return ScriptValues.toJava(result);
            } catch (IllegalArgumentException e) {
                throw new ScriptFailure(file + ", in the result of " + function + ": " + e.getMessage(), e);
            }
        });
    }
}
