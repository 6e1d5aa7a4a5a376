package dev.penstock.codec;

import org.jspecify.annotations.Nullable;

/** A value cannot be written or read. The message names the class, the path of fields that leads to it and the remedy. */
public final class CodecException extends RuntimeException {
    private static final int MAX_PATH_CHARS = 200;

    private String root = "";
    private String path = "";

    CodecException(String message) {
        super(message);
    }

    CodecException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }

    static CodecException unsupported(Class<?> type, String reason) {
        return new CodecException(
                type.getTypeName() + " cannot be encoded: " + reason
                        + ". Use a record or a plain class instead, or register a codec with JobConfig.addCodec(Class, Codec).");
    }

    /** The error for a stored key that now hashes differently, so that new items would never find its state. */
    public static CodecException changedKey(Object key) {
        return new CodecException("The checkpoint holds the key " + key + ", but "
                + key.getClass().getTypeName() + " or a class in it has changed the fields that make up a key, so its"
                + " state would never be found. Change the class back, or drop this stage's state with"
                + " JobConfig.discardState.");
    }

    public static CodecException changedType(String finding) {
        return new CodecException(
                finding + ". The two are never equal, so what was saved would not be found. Change the"
                        + " type back, or drop this stage's state with JobConfig.discardState. If the job means to use both"
                        + " types, say so with JobConfig.allowMixedKeyTypes().");
    }

    static CodecException damaged(String finding) {
        return new CodecException("The encoded data is damaged: " + finding + ".");
    }

    /** Notes, on the way out of a value, the field or element that led here. */
    CodecException at(String step) {
        path = step + path;
        if (path.length() > MAX_PATH_CHARS) {
            path = path.substring(0, MAX_PATH_CHARS) + "...";
        }
        return this;
    }

    /** Notes the class where the path starts, so far. */
    CodecException within(String className) {
        root = className;
        return this;
    }

    @Override
    public String getMessage() {
        return super.getMessage() + (path.isEmpty() ? "" : " Found at " + root + path + ".");
    }
}
