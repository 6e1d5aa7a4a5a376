package dev.penstock.engine.table;

import dev.penstock.codec.Decoder;
import dev.penstock.codec.Encoder;
import dev.penstock.codec.key.Keys;
import dev.penstock.operator.Batch;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/**
 * A reusable holder for one key, as two words. A {@code Long}, an {@code Integer} or a string of up to 17 ASCII characters
 * fits them whole, so it is compared and stored with no object. For any other key they hold its content hash, and the
 * object comes along. The high word tells the kinds apart, and is never zero.
 */
public class Key {
    /** The one key of an unkeyed stage. */
    public static final Long UNKEYED = 0L;

    static final long LONG = 1;
    static final long INTEGER = 2;
    static final long OBJECT = 3;
    private static final long STRING = 0x80;
    private static final int CHARS_IN_LOW = 9;
    private static final int MAX_CHARS = 17;

    long low;
    long high = LONG;

    /** Meaningful only while {@code high} is {@link #OBJECT}. */
    Object object = UNKEYED;

    /** Sets the key. Fails if it is null or of a class without value equality. */
    public final Key set(@Nullable Object key) {
        if (key instanceof Long value) {
            low = value;
            high = LONG;
        } else if (key instanceof String text) {
            setString(text);
        } else if (key instanceof Integer value) {
            low = value;
            high = INTEGER;
        } else {
            setObject(key);
        }
        return this;
    }

    /** Sets the key to that of an item in a batch, or to {@link #UNKEYED} if the batch has no keys. */
    public final Key set(Batch batch, int index) {
        if (batch.keyWords.length == 0) {
            low = 0;
            high = LONG;
            return this;
        }
        return set(batch.keyWords, 2 * index, batch.keys, index);
    }

    /** Sets the key to that of another holder. */
    public final Key copy(Key other) {
        low = other.low;
        high = other.high;
        object = high == OBJECT ? other.object : UNKEYED;
        return this;
    }

    /** Sets the key to that of a row. */
    public final Key set(Rows rows, int slot) {
        return set(rows.words, slot * rows.stride, rows.keys, slot);
    }

    final Key set(long[] words, int at, Object[] objects, int index) {
        low = words[at];
        high = words[at + 1];
        if (high == OBJECT) {
            object = objects[index];
        }
        return this;
    }

    final void setString(String text) {
        int length = text.length();
        if (length <= MAX_CHARS) {
            long first = 0;
            long rest = 0;
            int seen = 0;
            for (int i = 0; i < length; i++) {
                int c = text.charAt(i);
                seen |= c;
                if (i < CHARS_IN_LOW) {
                    first = first << 7 | c;
                } else {
                    rest = rest << 7 | c;
                }
            }
            if (seen < 0x80) {
                low = first;
                high = rest << 8 | STRING | length;
                return;
            }
        }
        setObject(text);
    }

    final void setObject(@Nullable Object key) {
        if (key == null) {
            throw new NullPointerException("The key is null. Filter such items out, or give them a default key.");
        }
        low = Keys.hash(key);
        high = OBJECT;
        object = key;
    }

    /** The key as an object, equal to the one that was set. */
    public final Object get() {
        if (high == LONG) {
            return low;
        }
        if (high == INTEGER) {
            return (int) low;
        }
        return high == OBJECT ? object : unpack();
    }

    private String unpack() {
        byte[] chars = new byte[(int) (high & 0x7F)];
        long bits = high >>> 8;
        for (int i = chars.length - 1; i >= 0; i--) {
            if (i == Math.min(chars.length, CHARS_IN_LOW) - 1) {
                bits = low;
            }
            chars[i] = (byte) (bits & 0x7F);
            bits >>>= 7;
        }
        return new String(chars, StandardCharsets.ISO_8859_1);
    }

    /** The key's group. */
    public final int group() {
        return KeyGroups.of(low, high);
    }

    /** Stores the key as that of an item in a keyed batch. */
    public final void copyTo(Batch batch, int index) {
        batch.keyWords[2 * index] = low;
        batch.keyWords[2 * index + 1] = high;
        if (high == OBJECT) {
            if (batch.keys.length == 0) {
                batch.keys = new Object[batch.items.length];
            }
            batch.keys[index] = object;
        }
    }

    /** Encodes the key. A {@code Long}, the commonest, is never boxed. */
    public final void write(Encoder out) {
        out.writeBoolean(high == LONG);
        if (high == LONG) {
            out.writeVarLong(low);
        } else {
            out.writeObject(get());
        }
    }

    /** Sets the key to one that {@link #write} encoded. */
    public final Key read(Decoder in) {
        if (!in.readBoolean()) {
            return set(in.readObject());
        }
        low = in.readVarLong();
        high = LONG;
        return this;
    }
}
