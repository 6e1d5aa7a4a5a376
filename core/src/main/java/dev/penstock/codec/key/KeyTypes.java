package dev.penstock.codec.key;

import dev.penstock.codec.CodecException;
import dev.penstock.codec.Fields;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Internal: the classes of the values at each place within some saved keys or set elements. No declaration says that an
 * id inside a list was an {@code Integer} and is now a {@code Long}, so new keys are compared with what was saved.
 *
 * <p>Keys of several classes are allowed, so only a value that could have been saved under another class is refused: 7L
 * or "7" where all small numbers were integers, but neither 7,000,000,000L nor "seven". One thread uses an instance.
 */
public final class KeyTypes {
    /** How many keys after a restore are each worth checking. A change of code shows in the first few. */
    public static final int CHECKED_KEYS = 4096;

    /** What a value says, whichever class holds it. */
    enum Meaning {
        SMALL_WHOLE_NUMBER,
        LARGE_WHOLE_NUMBER,
        FRACTION,
        UNIQUE_ID,
        NAME
    }

    private final Map<Meaning, Set<Class<?>>> classes = new EnumMap<>(Meaning.class);
    private final Map<Object, KeyTypes> places = new HashMap<>();

    /** Whether nothing was saved that a key could be compared with. */
    public boolean isEmpty() {
        return classes.isEmpty() && places.isEmpty();
    }

    /** Notes a key that was read from a checkpoint. */
    public void add(@Nullable Object saved) {
        Meaning meaning = meaningOf(saved);
        if (meaning != null && saved != null) {
            classes.computeIfAbsent(meaning, unseen -> new LinkedHashSet<>()).add(classOf(saved));
        } else if (saved != null) {
            KeyShape.of(saved.getClass())
                    .forEachPart(
                            saved,
                            (place, part) -> places.computeIfAbsent(place, unseen -> new KeyTypes())
                                    .add(part));
        }
    }

    /**
     * Checks a key that the job has made since.
     *
     * @throws CodecException if it would miss its saved equal because a class has changed
     */
    public void check(Object key) {
        check(key, key);
    }

    private void check(@Nullable Object value, Object key) {
        Meaning meaning = meaningOf(value);
        if (meaning != null && value != null) {
            Set<Class<?>> saved = classes.get(meaning);
            if (saved != null && !saved.contains(classOf(value))) {
                throw CodecException.changedType("The key or set element " + key + " has a "
                        + classOf(value).getSimpleName() + " where those in the checkpoint have a "
                        + saved.iterator().next().getSimpleName());
            }
        } else if (value != null) {
            KeyShape.of(value.getClass()).forEachPart(value, (place, part) -> {
                KeyTypes saved = places.get(place);
                if (saved != null) {
                    saved.check(part, key);
                }
            });
        }
    }

    /** Constants of two enums, as behind one sealed interface, were never meant to be equal. */
    static Class<?> classOf(Object value) {
        return value instanceof Enum ? Enum.class : value.getClass();
    }

    static @Nullable Meaning meaningOf(@Nullable Object value) {
        if (value instanceof Number number && Fields.isJdk(number.getClass())) {
            return meaningOfNumber(number.doubleValue());
        }
        if (value instanceof String || value instanceof Character) {
            return meaningOfText(value.toString());
        }
        return value instanceof UUID ? Meaning.UNIQUE_ID : value instanceof Enum ? Meaning.NAME : null;
    }

    private static Meaning meaningOfText(String text) {
        if (text.length() == 36 && text.chars().filter(c -> c == '-').count() == 4 && text.charAt(8) == '-') {
            return Meaning.UNIQUE_ID;
        }
        return isDecimal(text) ? meaningOfNumber(Double.parseDouble(text)) : Meaning.NAME;
    }

    private static Meaning meaningOfNumber(double number) {
        if (number != Math.rint(number)) {
            return Meaning.FRACTION;
        }
        return number == (int) number ? Meaning.SMALL_WHOLE_NUMBER : Meaning.LARGE_WHOLE_NUMBER;
    }

    private static boolean isDecimal(String text) {
        int start = text.startsWith("-") ? 1 : 0;
        int point = text.indexOf('.', start + 1);
        for (int i = start; i < text.length(); i++) {
            if (i != point && (text.charAt(i) < '0' || text.charAt(i) > '9')) {
                return false;
            }
        }
        return text.length() > start;
    }
}
