package dev.penstock.codec;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * A record or plain class. The schema lists its fields as they were when it was written, and a value is theirs in that
 * order. They are matched to today's fields by name.
 */
final class ObjectType implements StoredType {
    /**
     * Today's class.
     *
     * @param targets for each stored field its index in the layout, or -1 if it is gone
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Match(ClassLayout layout, int[] targets, boolean unchanged) {}

    private final String name;
    private final List<StoredField> fields;
    private @Nullable Match match;

    ObjectType(ClassLayout layout) {
        name = StoredNames.of(layout.type());
        fields = layout.storedFields();
        match = match(layout);
    }

    ObjectType(String name, Decoder schema) {
        this.name = name;
        fields = new ArrayList<>();
        for (int count = schema.readCount(); count > 0; count--) {
            fields.add(new StoredField(schema.readString(), (char) schema.readByte()));
        }
    }

    @Override
    public int kind() {
        return OBJECT;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public void writeMembers(Encoder out) {
        out.writeCount(fields.size());
        for (StoredField field : fields) {
            out.writeString(field.name());
            out.writeByte(field.code());
        }
    }

    @Override
    public void write(Object value, Encoder out) throws Exception {
        ClassLayout layout = requireNonNull(match).layout();
        LinkedCodec linked = layout.linkedIfHot();
        if (linked != null) {
            linked.write(value, out);
            return;
        }
        for (int i = 0; i < fields.size(); i++) {
            try {
                fields.get(i).write(layout.fields().get(i).get(value), out);
            } catch (CodecException e) {
                throw e.at("." + fields.get(i).name());
            }
        }
    }

    @Override
    public Object read(Decoder in) throws Exception {
        if (match == null) {
            match = match(ClassLayout.of(in.codecs().resolve(name)));
        }
        ClassLayout layout = match.layout();
        LinkedCodec linked = match.unchanged() ? layout.linkedIfHot() : null;
        return linked != null ? linked.read(in) : readByReflection(in, layout, match.targets());
    }

    @Override
    public Object display(Decoder in) {
        String simpleName = name.substring(Math.max(name.lastIndexOf('.'), name.lastIndexOf('$')) + 1);
        StringJoiner text = new StringJoiner(", ", simpleName + "[", "]");
        for (StoredField field : fields) {
            text.add(field.name() + "=" + field.read(in));
        }
        return text.toString();
    }

    private Object readByReflection(Decoder in, ClassLayout layout, int[] targets) throws ReflectiveOperationException {
        @Nullable Object[] values = layout.absentValues();
        for (int i = 0; i < targets.length; i++) {
            try {
                if (targets[i] < 0) {
                    fields.get(i).skip(in);
                } else {
                    values[targets[i]] = layout.fit(targets[i], fields.get(i).read(in));
                }
            } catch (CodecException e) {
                throw e.at("." + fields.get(i).name());
            }
        }
        return layout.build(values);
    }

    @Override
    public void skip(Decoder in) {
        for (StoredField field : fields) {
            field.skip(in);
        }
    }

    private Match match(ClassLayout layout) {
        List<StoredField> current = layout.storedFields();
        int[] targets = new int[fields.size()];
        boolean unchanged = targets.length == current.size();
        for (int i = 0; i < targets.length; i++) {
            targets[i] = layout.indexOf(fields.get(i).name());
            unchanged &=
                    targets[i] == i && current.get(i).code() == fields.get(i).code();
        }
        return new Match(layout, targets, unchanged);
    }
}
