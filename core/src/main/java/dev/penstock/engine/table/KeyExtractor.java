package dev.penstock.engine.table;

import dev.penstock.function.Fn;
import dev.penstock.jit.ClassCopies;

/** A key that a stage's key function sets. */
public abstract class KeyExtractor extends Key {
    /** Makes the extractor of a function, with a type profile of its own. */
    public static KeyExtractor of(Fn<Object, ?> function) {
        return ClassCopies.instantiate(KeyExtractor.class, FunctionKey.class, function);
    }

    /** Sets this key to an item's. */
    public abstract void extract(Object item) throws Exception;
}
