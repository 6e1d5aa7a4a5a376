package dev.penstock.codec;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Internal: the dictionary of the types that a group of encoders has written, with the names of their fields and constants. Values
 * refer to it by number, so store {@link #toBytes} with them, after the last one is written. A schema and its encoders and
 * decoders belong to one thread at a time.
 */
public final class Schema {
    private static final int VERSION = 1;

    /** A type and the number that precedes its values. */
    record Entry(int tag, StoredType type) {}

    private final Codecs codecs;
    private final List<StoredType> types = new ArrayList<>();
    private final IdentityHashMap<Class<?>, Entry> entries = new IdentityHashMap<>(8);

    Schema(Codecs codecs) {
        this.codecs = codecs;
    }

    static Schema read(Codecs codecs, byte[] bytes) {
        Schema schema = new Schema(codecs);
        Decoder in = schema.newDecoder(bytes, 0, bytes.length);
        int version = in.readByte();
        if (version != VERSION) {
            throw new CodecException("The data has encoding version " + version + ", but this release of Penstock reads"
                    + " version " + VERSION + ". Use the release that wrote it, or a later one.");
        }
        for (int count = in.readCount(); count > 0; count--) {
            int kind = in.readByte();
            String name = in.readString();
            schema.types.add(
                    switch (kind) {
                        case StoredType.BUILT_IN -> JdkTypes.named(name);
                        case StoredType.OBJECT -> new ObjectType(name, in);
                        case StoredType.ENUM -> new EnumType(name, in);
                        case StoredType.ARRAY -> new ArrayType(name);
                        case StoredType.CUSTOM -> new CustomType(name, null);
                        default -> throw CodecException.damaged("its schema has a type of unknown kind " + kind);
                    });
        }
        if (in.hasMore()) {
            throw CodecException.damaged("bytes follow its schema");
        }
        return schema;
    }

    /** An empty encoder that adds to this schema. */
    public Encoder newEncoder() {
        return new Encoder(this);
    }

    /** A decoder for what an encoder of this schema wrote. It reads the array in place. */
    public Decoder newDecoder(byte[] bytes, int offset, int length) {
        Objects.checkFromIndexSize(offset, length, bytes.length);
        return new Decoder(this, bytes, offset, offset + length);
    }

    /** The types written so far, for {@link Codecs#readSchema}. */
    public byte[] toBytes() {
        Encoder out = newEncoder();
        out.writeByte(VERSION);
        out.writeCount(types.size());
        for (StoredType type : types) {
            out.writeByte(type.kind());
            out.writeString(type.name());
            type.writeMembers(out);
        }
        return out.toBytes();
    }

    /** As {@link #toBytes}, for data that a later release will read. */
    public byte[] toStoredBytes() {
        for (Map.Entry<Class<?>, Entry> written : entries.entrySet()) {
            if (written.getValue().type.kind() != StoredType.BUILT_IN) {
                StoredNames.requireDeclared(written.getKey());
            }
        }
        return toBytes();
    }

    Codecs codecs() {
        return codecs;
    }

    Entry entryFor(Class<?> type) {
        Entry entry = entries.get(type);
        return entry != null ? entry : add(type);
    }

    private Entry add(Class<?> type) {
        StoredType stored = codecs.typeOf(type);
        if (!types.contains(stored)) {
            types.add(stored);
        }
        Entry entry = new Entry(Tags.FIRST_OF_SCHEMA + types.indexOf(stored), stored);
        entries.put(type, entry);
        return entry;
    }

    StoredType typeFor(int tag) {
        if (tag - Tags.FIRST_OF_SCHEMA >= types.size()) {
            throw CodecException.damaged("its schema has no type " + tag);
        }
        return types.get(tag - Tags.FIRST_OF_SCHEMA);
    }
}
