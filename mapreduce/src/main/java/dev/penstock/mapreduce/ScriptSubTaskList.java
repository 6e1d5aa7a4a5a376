package dev.penstock.mapreduce;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The methods of {@link SubTaskList}, for scripts, whose arguments may be of any type. */
final class ScriptSubTaskList {
    private ScriptSubTaskList() {}

    @SuppressWarnings({"unchecked", "NullAway"}) // A script's values are serializable, or null.
    static Map<String, ScriptService> methods(SubTaskList tasks) {
        return Map.of(
                "addTask", adding((title, args) -> tasks.addTask(title, get(args, 1, Map.class, "an object"))),
                "addSinglePropertyTask",
                        adding((title, args) -> tasks.addSinglePropertyTask(
                                title,
                                get(args, 1, String.class, "a string"),
                                args.size() > 2 ? (Serializable) args.get(2) : null)),
                "addRangeTask", adding((title, args) -> tasks.addRange(title, integer(args, 1), integer(args, 2))),
                "addIdsListTask",
                        adding((title, args) -> tasks.addIdsListTask(title, get(args, 1, List.class, "an array"))),
                "size", args -> tasks.size());
    }

    private static ScriptService adding(BiConsumer<String, List<@Nullable Object>> add) {
        return args -> {
            add.accept(get(args, 0, String.class, "a title"), args);
            return null;
        };
    }

    private static Number integer(List<@Nullable Object> args, int index) {
        boolean isBig = index < args.size() && args.get(index) instanceof BigInteger;
        return get(args, index, isBig ? BigInteger.class : Long.class, "an integer");
    }

    private static <T> T get(List<@Nullable Object> args, int index, Class<? extends T> type, String what) {
        Object value = index < args.size() ? args.get(index) : null;
        if (!type.isInstance(value)) {
            String shown = value instanceof String ? "the string \"" + value + "\"" : String.valueOf(value);
            throw new IllegalArgumentException("Argument " + (index + 1) + " must be " + what + ", not " + shown);
        }
        return type.cast(requireNonNull(value));
    }
}
