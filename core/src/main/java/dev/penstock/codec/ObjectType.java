package dev.penstock.codec;

import static java.util.Objects.requireNonNull;

import dev.penstock.codec.key.HoldsKeys;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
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
        match = match(layout, Map.of());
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
            Class<?> type = in.codecs().resolve(name);
            match = match(ClassLayout.of(type), in.codecs().renamedFieldsOf(type));
        }
        ClassLayout layout = match.layout();
        LinkedCodec linked = match.unchanged() ? layout.linkedIfHot() : null;
        Object value = linked != null ? linked.read(in) : readByReflection(in, layout, match.targets());
        if (in.checksKeyTypes() && value instanceof HoldsKeys holder) {
            holder.markRestored();
        }
        return value;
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
                    StoredField field = fields.get(i);
                    Object value = field.code() == 'L' ? in.readField(layout, targets[i]) : field.read(in);
                    values[targets[i]] = layout.fit(targets[i], value);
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

    private Match match(ClassLayout layout, Map<String, String> renamed) {
        List<StoredField> current = layout.storedFields();
        int[] targets = new int[fields.size()];
        boolean unchanged = targets.length == current.size();
        BitSet filled = new BitSet();
        String lost = null;
        for (int i = 0; i < targets.length; i++) {
            StoredField field = fields.get(i);
            String successor = successorOf(field.name(), renamed);
            targets[i] = layout.indexOf(successor);
            if (targets[i] >= 0) {
                filled.set(targets[i]);
            } else if (!successor.equals(Codecs.DROPPED)) {
                lost = field.name();
            }
            unchanged &= targets[i] == i && current.get(i).code() == field.code();
        }
        if (lost != null && filled.cardinality() < current.size()) {
            throw lostAndGained(
                    layout.type(), lost, current.get(filled.nextClearBit(0)).name());
        }
        return new Match(layout, targets, unchanged);
    }

    /** Data that has the new name was written after the renaming, so the setting can stay in a program for good. */
    private String successorOf(String field, Map<String, String> renamed) {
        String successor = renamed.get(field);
        if (successor == null) {
            return field;
        }
        for (StoredField other : fields) {
            if (other.name().equals(successor)) {
                return field;
            }
        }
        return successor;
    }

    private static CodecException lostAndGained(Class<?> type, String lost, String gained) {
        String call = "(" + type.getSimpleName() + ".class, \"" + lost + '"';
        return new CodecException(type.getName() + " has lost the field " + lost + " and gained the field " + gained
                + " since the data was written. If it was renamed, call JobConfig.renameField" + call + ", \"" + gained
                + "\"). If its values are no longer needed, call JobConfig.dropField" + call + ").");
    }
}
