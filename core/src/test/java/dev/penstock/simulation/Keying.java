package dev.penstock.simulation;

import dev.penstock.function.Fn;

/** Gives {@link Item#key} in each of the forms that tables store differently. */
enum Keying implements Fn<Item, Object> {
    LONG,
    INTEGER,
    SHORT_STRING,
    LONG_STRING,
    RECORD;

    private static final String PREFIX = "too long to be stored inline: ";

    private record Boxed(long key) {}

    @Override
    public Object apply(Item item) {
        return switch (this) {
            case LONG -> Long.valueOf(item.key());
            case INTEGER -> Integer.valueOf((int) item.key());
            case SHORT_STRING -> Long.toString(item.key());
            case LONG_STRING -> PREFIX + item.key();
            case RECORD -> new Boxed(item.key());
        };
    }

    /** The {@link Item#key} that a key of any form stands for; 0 in an unkeyed stage. */
    static long number(Object key) {
        if (key instanceof String text) {
            return Long.parseLong(text.replace(PREFIX, ""));
        }
        return key == null ? 0 : key instanceof Boxed boxed ? boxed.key : ((Number) key).longValue();
    }
}
