package dev.penstock.engine.table;

import dev.penstock.operator.FaultyJobException;
import dev.penstock.operator.OperatorContext;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Fails a join whose sides have keys of different number types, which would match nothing. Equal numbers of different types
 * go to different tasks, so the tasks of a stage pool what they see. Numbers within lists, arrays, entries and records are
 * checked in the first key of each class.
 */
public final class JoinKeyTypes {

    private final Seen seen;

    /** The classes that this task has reported for each side, and the last of them. */
    private final List<Set<Class<?>>> reported = List.of(new HashSet<>(), new HashSet<>());

    private final Class<?>[] last = new Class<?>[2];

    /** For each side, the number types at each place within a key. */
    private static final class Seen {
        final List<Map<String, Set<Class<?>>>> sides = List.of(new HashMap<>(), new HashMap<>());
    }

    /** Creates the check of one task. */
    public JoinKeyTypes(OperatorContext context) {

        this.seen = context.shared(Seen.class, Seen::new);
    }

    /** Notes a key of side 0, the left, or side 1. Cheap enough to call for every item. */
    public void check(int side, Key key) {
        if (key.high == Key.OBJECT) {
            checkObject(side, key.object);
        } else if (key.high == Key.LONG
                ? last[side] != Long.class
                : key.high == Key.INTEGER && last[side] != Integer.class) {
            checkObject(side, key.get());
        }
    }

    /** As {@link #check}, for a key as its function returned it. */
    public void checkObject(int side, Object key) {
        if (key.getClass() != last[side]) {
            last[side] = key.getClass();
            if (reported.get(side).add(key.getClass())) {
                synchronized (seen) {
                    report(side, key, "");
                }
            }
        }
    }

    private void report(int side, @Nullable Object part, String place) {
        if (part instanceof Number) {
            seen.sides
                    .get(side)
                    .computeIfAbsent(place, unseen -> new HashSet<>())
                    .add(part.getClass());
            for (Class<?> other : seen.sides.get(1 - side).getOrDefault(place, Set.of())) {
                if (other != part.getClass()) {
                    throw side == 0 ? mismatch(part.getClass(), other) : mismatch(other, part.getClass());
                }
            }
        }
        int index = 0;
        for (Object inner : partsOf(part)) {
            report(side, inner, place + "/" + index++);
        }
    }

    private static List<?> partsOf(@Nullable Object key) {
        if (key instanceof Map.Entry<?, ?> entry) {
            return Arrays.asList(entry.getKey(), entry.getValue());
        }
        if (key instanceof Record) {
            return componentsOf(key);
        }
        return key instanceof Object[] array ? Arrays.asList(array) : key instanceof List<?> list ? list : List.of();
    }

    /** Only a component that is declared as a supertype can differ between two keys of one record class. */
    private static List<?> componentsOf(Object key) {
        List<@Nullable Object> values = new ArrayList<>();
        for (RecordComponent component : key.getClass().getRecordComponents()) {
            Method accessor = component.getAccessor();
            try {
                values.add(
                        component.getType().isAssignableFrom(Number.class) && accessor.trySetAccessible()
                                ? accessor.invoke(key)
                                : null);
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException("Cannot read " + accessor, e);
            }
        }
        return values;
    }

    private static FaultyJobException mismatch(Class<?> left, Class<?> right) {
        return new FaultyJobException(
                "The join's keys hold " + left.getSimpleName() + " on the left and " + right.getSimpleName()
                        + " on the right, which are never equal. Convert them to one type in the key functions.");
    }
}
