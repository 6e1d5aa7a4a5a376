package dev.penstock.mapreduce;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.proxy.ProxyArray;
import org.jspecify.annotations.Nullable;

/** Fails an instance of a script once it has changed a global variable that a function in another instance counts on. */
final class LostWrites {
    private static final String FINDER = readFinder();
    private static final Map<String, List<String>> READERS =
            Map.of("map", List.of("reduce", "finish"), "reduce", List.of("finish"), "finish", List.of());

    private final String file;
    private final String writer;
    private final Value finder;
    private final Map<String, Value> watchByReader = new LinkedHashMap<>();
    private String loss = "";

    /** Must be made before the script is evaluated. {@code writer} is the function that this instance runs. */
    LostWrites(Context context, String file, String writer) {
        this.file = file;
        this.writer = writer;
        this.finder = Sandbox.helper(context, FINDER);
    }

    private static String readFinder() {
        try (InputStream in = Objects.requireNonNull(LostWrites.class.getResourceAsStream("lost-writes.js"))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Takes the present values of these globals for the ones that every instance starts with. */
    void watch(Collection<String> globals) {
        for (String reader : Objects.requireNonNull(READERS.get(writer))) {
            watchByReader.put(reader, finder.execute(ProxyArray.fromArray(globals.toArray()), writer, reader));
        }
    }

    /** Runs the writer, unless it has lost a write before, since its effects would be repeated for nothing. */
    Value guard(Value function, @Nullable Object... arguments) {
        failIfLost();
        Value result = function.execute(arguments);
        watchByReader.forEach((reader, watch) -> {
            Value changed = watch.execute();
            if (!changed.isNull()) {
                loss = describe(changed.asString(), reader);
            }
        });
        failIfLost();
        return result;
    }

    private void failIfLost() {
        if (!loss.isEmpty()) {
            throw new ScriptFailure(loss, null);
        }
    }

    private String describe(String variable, String reader) {
        String remedy = writer.equals("map")
                ? "Pass the value in the sub-tasks' properties, or set it where it is declared."
                : "Return each part from reduce, and combine the results in finish(job, results).";
        return file + ": " + writer + " changes the global variable \"" + variable + "\", but " + reader
                + " has its own copy, and would get the initial value. " + remedy;
    }
}
