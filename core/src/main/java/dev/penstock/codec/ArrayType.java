package dev.penstock.codec;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An array of references. A value is its length, then its elements. */
final class ArrayType implements StoredType {
    private final String name;
    private @Nullable Class<?> type;

    ArrayType(String name) {
        this.name = name;
    }

    ArrayType(Class<?> type) {
        this.name = StoredNames.of(type);
        this.type = type;
    }

    @Override
    public int kind() {
        return ARRAY;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public void write(Object value, Encoder out) {
        Object[] array = (Object[]) value;
        out.writeCount(array.length);
        out.writeElements(Arrays.asList(array), array.length);
    }

    @Override
    public Object read(Decoder in) {
        if (type == null) {
            type = in.codecs().resolve(name);
        }
        int count = in.readCount();
        List<@Nullable Object> elements = in.readElements(new ArrayList<>(Decoder.capacityFor(count)), count);
        return elements.toArray((Object[]) Array.newInstance(type.getComponentType(), count));
    }

    @Override
    public Object display(Decoder in) {
        return in.readElements(new ArrayList<>(), in.readCount());
    }
}
