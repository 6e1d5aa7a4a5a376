package dev.penstock.mapreduce;

import java.io.CharConversionException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.Function;
import org.mozilla.javascript.LambdaFunction;
import org.mozilla.javascript.Script;
import org.mozilla.javascript.ScriptRuntime;
import org.mozilla.javascript.Scriptable;
import org.mozilla.javascript.ScriptableObject;

/** One thread's instance of a script, with the objects that its functions are given. */
final class ScriptScope {
    private final JobContext job;
    private final String file;
    private final ScriptableObject scope;
    private final Scriptable jobObject;

    ScriptScope(Script script, String file, JobContext job, Map<String, ScriptService> services, Context context) {
        this.job = job;
        this.file = file;
        this.scope = context.initSafeStandardObjects();
        this.jobObject = object(Map.of("log", this::log));
        jobObject.put("services", jobObject, object(services));
        jobObject.put("params", jobObject, new Params());
        script.exec(context, scope, scope);
    }

    boolean defines(String function) {
        return scope.get(function, scope) instanceof Function;
    }

    void require(String function) {
        if (!defines(function)) {
            throw new ScriptFailure(file + " defines no function " + function, null);
        }
    }

    /** Calls one of the script's functions with the job and one more argument. */
    Object call(String function, @Nullable Object argument) {
        require(function);
        Context context = Context.getCurrentContext();
        Object value = argument instanceof Scriptable ? argument : ScriptValues.toScript(argument, context, scope);
        return ((Function) scope.get(function, scope)).call(context, scope, scope, new Object[] {jobObject, value});
    }

    /** Makes an object whose methods take and give plain values. */
    Scriptable object(Map<String, ScriptService> methods) {
        Scriptable object = Context.getCurrentContext().newObject(scope);
        methods.forEach((name, method) -> object.put(
                name,
                object,
                new LambdaFunction(
                        scope, name, 0, (context, caller, self, arguments) -> invoke(method, arguments, context))));
        return object;
    }

    private @Nullable Object invoke(ScriptService method, Object[] arguments, Context context) {
        try {
            List<@Nullable Object> values = new ArrayList<>();
            for (Object argument : arguments) {
                values.add(ScriptValues.toJava(argument));
            }
            return ScriptValues.toScript(method.call(values), context, scope);
        } catch (Exception e) {
            boolean speaksForItself = e instanceof IllegalArgumentException
                    || e instanceof CharConversionException
                    || e.getClass() == IOException.class;
            throw ScriptRuntime.constructError("Error", speaksForItself ? e.getMessage() : e.toString());
        }
    }

    private @Nullable Object log(List<@Nullable Object> values) {
        job.log(values.stream().map(String::valueOf).collect(Collectors.joining(" ")));
        return null;
    }

    /** Looks each parameter up when it is read. */
    private final class Params extends ScriptableObject {
        @Override
        public String getClassName() {
            return "Params";
        }

        @Override
        public boolean has(String name, Scriptable start) {
            return job.param(name) != null;
        }

        @Override
        public @Nullable Object get(String name, Scriptable start) {
            Object value = job.param(name);
            return value == null ? NOT_FOUND : ScriptValues.toScript(value, Context.getCurrentContext(), scope);
        }
    }
}
