package dev.penstock.codec;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** A class with a user's codec. A value is its length in four bytes, then what the codec wrote. */
final class CustomType implements StoredType {
    private final String name;
    private @Nullable Codec<?> codec;

    CustomType(String name, @Nullable Codec<?> codec) {
        this.name = name;
        this.codec = codec;
    }

    @Override
    public int kind() {
        return CUSTOM;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    @SuppressWarnings("unchecked") // The codec was chosen by the value's class.
    public void write(Object value, Encoder out) throws Exception {
        int start = out.size();
        out.writeInt(0);
        ((Codec<Object>) requireNonNull(codec)).write(value, out);
        out.setInt(start, out.size() - start - Integer.BYTES);
    }

    @Override
    public Object read(Decoder in) throws Exception {
        if (codec == null) {
            codec = in.codecs().userCodec(in.codecs().resolve(name));
        }
        if (codec == null) {
            throw new CodecException("A " + name + " was written by a codec that this job lacks."
                    + " Register it with JobConfig.addCodec(Class, Codec).");
        }
        int outerLimit = in.narrow(in.readInt());
        Object value = requireNonNull(codec.read(in), "its codec returned null");
        if (in.hasMore()) {
            throw new CodecException("The codec for " + name + " read less than was written. Make it read all of it.");
        }
        in.widen(outerLimit);
        return value;
    }

    @Override
    public Object display(Decoder in) {
        return "<" + name + ", " + in.take(in.readInt()).remaining() + " bytes>";
    }

    @Override
    public void skip(Decoder in) {
        in.take(in.readInt());
    }
}
