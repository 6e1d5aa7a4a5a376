package dev.penstock.mapreduce;

import static java.util.Objects.requireNonNull;

import java.io.CharConversionException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.Source;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.proxy.ProxyExecutable;
import org.jspecify.annotations.Nullable;

/** One instance of a script, with the objects that its functions are given. */
final class ScriptScope {
    /** Looks each parameter up when it is read. */
    private static final String PARAMS = """
            lookUp => {
              const get = (target, key) => typeof key === 'string' ? lookUp(key) ?? undefined : target[key];
              const has = (target, key) => get(target, key) !== undefined;
              const getOwnPropertyDescriptor = (target, key) =>
                  has(target, key) ? {value: get(target, key), configurable: true} : undefined;
              return new Proxy({[Symbol.toStringTag]: 'Params'}, {get, has, getOwnPropertyDescriptor});
            }
            """;

    private final JobContext job;
    private final String file;
    private final ScriptValues values;
    private final Value globals;
    private final Value newError;
    private final Value jobObject;
    private final LostWrites lostWrites;

    /** Makes the instance in which {@code function} will run. */
    ScriptScope(Context context, Source script, String function, JobContext job, Map<String, ScriptService> services) {
        this.job = job;
        this.file = script.getName();
        this.values = new ScriptValues(context);
        this.globals = context.getBindings("js");
        this.newError = globals.getMember("Error");
        this.jobObject = object(Map.of("log", this::log));
        jobObject.putMember("services", object(services));
        ProxyExecutable lookUp = function(key -> job.param((String) requireNonNull(key.get(0))));
        jobObject.putMember("params", Sandbox.helper(context, PARAMS).execute(lookUp));
        this.lostWrites = new LostWrites(context, file, function);
        context.eval(script);
        lostWrites.watch(globals.getMemberKeys());
    }

    boolean defines(String function) {
        return globals.hasMember(function) && globals.getMember(function).canExecute();
    }

    Value require(String function) {
        if (!defines(function)) {
            throw new ScriptFailure(file + " defines no function " + function, null);
        }
        return globals.getMember(function);
    }

    /** Calls one of the script's functions with the job and an object that has these methods. */
    void run(String function, Map<String, ScriptService> methods) {
        lostWrites.guard(require(function), jobObject, object(methods));
    }

    /** Calls one of the script's functions with the job and a copy of a value, and returns a copy of its result. */
    @Nullable
    Object call(String function, Object argument) {
        Value result = lostWrites.guard(require(function), jobObject, values.toScript(argument));
        try {
            return values.toJava(result);
        } catch (IllegalArgumentException e) {
            throw new ScriptFailure(file + ", in the result of " + function + ": " + e.getMessage(), e);
        }
    }

    private Value object(Map<String, ScriptService> methods) {
        return values.object(methods, this::function);
    }

    /** Makes a function that takes and gives plain values, and throws errors that the script can catch. */
    private ProxyExecutable function(ScriptService service) {
        return arguments -> {
            try {
                List<@Nullable Object> copies = new ArrayList<>();
                for (Value argument : arguments) {
                    copies.add(values.toJava(argument));
                }
                return values.toScript(service.call(copies));
            } catch (PolyglotException e) {
                throw e; // The script's own, from a getter, or its end.
            } catch (Exception e) {
                boolean speaksForItself = e instanceof IllegalArgumentException
                        || e instanceof CharConversionException
                        || e.getClass() == IOException.class;
                throw newError.newInstance(speaksForItself ? e.getMessage() : e.toString())
                        .throwException();
            }
        };
    }

    private @Nullable Object log(List<@Nullable Object> parts) {
        job.log(parts.stream().map(String::valueOf).collect(Collectors.joining(" ")));
        return null;
    }
}
