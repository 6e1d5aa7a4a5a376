package dev.penstock.codec.key;

/** Internal: a value that looks things up by content, and so checks new ones against the {@link KeyTypes} it was saved with. */
public interface HoldsKeys {
    /** Says that this value has just been read from a checkpoint. */
    void markRestored();
}
