package dev.penstock.codec;

import java.io.Serializable;

/**
 * Writes and reads the values of a class that needs an encoding of its own. Register it with {@code JobConfig.addCodec};
 * it then also serves subclasses that have no codec of their own. Many threads use one codec at once.
 *
 * <p>What a codec writes ends up in checkpoints, so a later version of it must still read that.
 */
public interface Codec<T> extends Serializable {
    /** Writes a value, which is never null. */
    void write(T value, Encoder out) throws Exception;

    /** Reads all that {@link #write} wrote. {@link Decoder#hasMore} tells where that ends. */
    T read(Decoder in) throws Exception;
}
