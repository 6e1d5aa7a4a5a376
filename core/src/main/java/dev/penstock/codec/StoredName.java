package dev.penstock.codec;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Internal: the name under which one of Penstock's own classes is stored, wherever the class is and whatever it is
 * called. Users' classes have {@code JobConfig.renameClass} instead.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface StoredName {
    /**
     * What follows {@code dev.penstock.} in the stored name, such as {@code io.ItemStream$Schedule}. It never changes
     * once it is released.
     */
    String value();
}
