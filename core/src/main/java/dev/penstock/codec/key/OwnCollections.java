package dev.penstock.codec.key;

import dev.penstock.codec.CodecException;
import java.util.Collection;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Notices a change of type in the sets and maps that a job's own code looks into. Those lookups cannot be seen, but their
 * result can: a set that was restored with 7 comes to hold 8L too. That fails the next checkpoint, before its output is
 * committed. All tasks of an execution share one instance.
 */
public final class OwnCollections {
    private volatile boolean anyRestored;
    private volatile boolean anyRestoredMixed;

    /** Notes the elements of a set, or the keys of a map, from a checkpoint. */
    public void restored(Collection<?> elements) {
        if (!anyRestored) {
            anyRestored = true;
        }
        if (clashIn(elements) != null) {
            anyRestoredMixed = true;
        }
    }

    /** Whether the job was restored with such collections, and did not mix types in them before. */
    public boolean areWatched() {
        return anyRestored && !anyRestoredMixed;
    }

    /** Refuses to write a set or map that holds one kind of value under two classes. */
    public void check(Collection<?> elements) {
        String clash = clashIn(elements);
        if (clash != null) {
            throw CodecException.changedType("A set or map has come to hold both " + clash + " since the restore");
        }
    }

    private static @Nullable String clashIn(Collection<?> elements) {
        if (haveOneClass(elements)) {
            return null;
        }
        Map<KeyTypes.Meaning, Class<?>> classes = new EnumMap<>(KeyTypes.Meaning.class);
        for (Object element : elements) {
            KeyTypes.Meaning meaning = KeyTypes.meaningOf(element);
            Class<?> other = meaning == null ? null : classes.putIfAbsent(meaning, KeyTypes.classOf(element));
            if (other != null && other != KeyTypes.classOf(element)) {
                return other.getSimpleName() + " and "
                        + KeyTypes.classOf(element).getSimpleName();
            }
        }
        return null;
    }

    private static boolean haveOneClass(Collection<?> elements) {
        Class<?> first = null;
        for (Object element : elements) {
            if (element != null) {
                first = Objects.requireNonNullElse(first, element.getClass());
                if (element.getClass() != first) {
                    return false;
                }
            }
        }
        return true;
    }
}
