package dev.penstock.codec;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An enum. The schema lists the names of its constants, and a value is an index into that list. */
final class EnumType implements StoredType {
    private final String name;
    private final List<String> constantNames = new ArrayList<>();

    /** Today's constant for each stored name, or null where it is gone. */
    private @Nullable Object @Nullable [] constants;

    EnumType(Class<?> type) {
        name = StoredNames.of(type);
        for (Object constant : type.getEnumConstants()) {
            constantNames.add(((Enum<?>) constant).name());
        }
        constants = match(type);
    }

    EnumType(String name, Decoder schema) {
        this.name = name;
        for (int count = schema.readCount(); count > 0; count--) {
            constantNames.add(schema.readString());
        }
    }

    @Override
    public int kind() {
        return ENUM;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public void writeMembers(Encoder out) {
        out.writeCount(constantNames.size());
        for (String constantName : constantNames) {
            out.writeString(constantName);
        }
    }

    @Override
    @SuppressWarnings("EnumOrdinal") // The schema maps it to a name.
    public void write(Object value, Encoder out) {
        out.writeCount(((Enum<?>) value).ordinal());
    }

    @Override
    public Object read(Decoder in) {
        if (constants == null) {
            constants = match(in.codecs().resolve(name));
        }
        int index = readIndex(in);
        Object constant = constants[index];
        if (constant == null) {
            throw new CodecException("The data holds " + name + "." + constantNames.get(index)
                    + ", but the enum no longer has that constant. Put it back.");
        }
        return constant;
    }

    @Override
    public Object display(Decoder in) {
        return constantNames.get(readIndex(in));
    }

    private int readIndex(Decoder in) {
        long index = in.readUnsigned();
        if (index < 0 || index >= constantNames.size()) {
            throw CodecException.damaged(name + " had no constant number " + index);
        }
        return (int) index;
    }

    @Override
    public void skip(Decoder in) {
        in.readUnsigned();
    }

    private @Nullable Object[] match(Class<?> type) {
        if (!type.isEnum()) {
            throw new CodecException(name + " was written as an enum, but " + type.getName()
                    + " is none. Name the enum with JobConfig.renameClass(old, Class).");
        }
        Map<String, Object> byName = new HashMap<>();
        for (Object constant : type.getEnumConstants()) {
            byName.put(((Enum<?>) constant).name(), constant);
        }
        @Nullable Object[] matched = new Object[constantNames.size()];
        for (int i = 0; i < matched.length; i++) {
            matched[i] = byName.get(constantNames.get(i));
        }
        return matched;
    }
}
