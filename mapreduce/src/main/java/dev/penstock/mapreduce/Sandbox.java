package dev.penstock.mapreduce;

import java.io.OutputStream;
import java.util.Map;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.HostAccess;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.Source;
import org.graalvm.polyglot.SourceSection;
import org.graalvm.polyglot.Value;

/** GraalJS with the language's own objects and nothing else: no Java class, file, network, process or console. */
final class Sandbox {
    private static final Map<String, String> OPTIONS = Map.of(
            "engine.WarnInterpreterOnly", "false",
            "js.console", "false",
            "js.global-arguments", "false",
            "js.graal-builtin", "false",
            "js.load", "false",
            "js.print", "false",
            "js.syntax-extensions", "true", // Such as `for each`.
            "js.unhandled-rejections", "throw", // Or an async map that throws would just add fewer sub-tasks.
            "js.use-utc-for-legacy-dates", "false"); // "2026/01/02 10:00" is a local time, as in a browser.

    private Sandbox() {}

    static Context open() {
        return Context.newBuilder("js")
                .allowHostAccess(HostAccess.NONE)
                .allowExperimentalOptions(true)
                .options(OPTIONS)
                .logHandler(OutputStream.nullOutputStream())
                .build();
    }

    /** Evaluates an expression of ours, whose lines no failure names. */
    static Value helper(Context context, String expression) {
        return context.eval(
                Source.newBuilder("js", expression, "penstock").internal(true).buildLiteral());
    }

    /** Says what went wrong, after the innermost line of the script that led to it. A stopped script may have none. */
    static ScriptFailure failure(String what, PolyglotException cause) {
        Stream<SourceSection> frames = StreamSupport.stream(
                        cause.getPolyglotStackTrace().spliterator(), false)
                .map(PolyglotException.StackFrame::getSourceLocation);
        SourceSection place = Stream.concat(Stream.ofNullable(cause.getSourceLocation()), frames)
                .filter(section -> section != null && !section.getSource().isInternal())
                .findFirst()
                .orElse(null);
        return new ScriptFailure(
                place == null ? what : place.getSource().getName() + " line " + place.getStartLine() + ": " + what,
                cause);
    }

    static ScriptFailure failure(PolyglotException cause) {
        String message = String.valueOf(cause.getMessage());
        if (message.equals("RangeError: Maximum call stack size exceeded")) {
            return failure("The script's calls are nested too deeply", cause);
        }
        // The parser's message repeats the place, and goes on to quote the line.
        return failure(
                cause.isSyntaxError()
                        ? message.replaceFirst(" .*?:\\d+:\\d+ ", " ").strip()
                        : message,
                cause);
    }
}
