package dev.penstock.job;

import dev.penstock.codec.Codec;
import dev.penstock.codec.Decoder;
import dev.penstock.codec.Encoder;

/** Lets a {@link Failure} be checkpointed, spilled and sent, although exceptions in general cannot be. */
final class FailureCodec implements Codec<Failure> {
    /** There may be a failure for every item. */
    private static final int MAX_FRAMES = 64;

    @Override
    public void write(Failure failure, Encoder out) {
        out.writeString(failure.stage());
        out.writeObject(failure.item());
        out.writeObject(failure.location());
        ExceptionCodec.write(failure.cause(), MAX_FRAMES, out);
    }

    @Override
    public Failure read(Decoder in) {
        ClassLoader classes = Thread.currentThread().getContextClassLoader();
        return new Failure(
                in.readString(), in.read(Object.class), (String) in.readObject(), ExceptionCodec.read(in, classes));
    }
}
