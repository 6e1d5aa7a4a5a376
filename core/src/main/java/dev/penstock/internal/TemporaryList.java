package dev.penstock.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import java.util.function.Function;

/** Brings a job's output to its caller through one of the engine's lists, which is removed however the job ends. */
public final class TemporaryList {
    private TemporaryList() {}

    /** Lets {@code fill} write to a list with a new name, and returns a copy of it. */
    public static <T> List<T> collect(Function<String, List<T>> lists, Consumer<String> remove, Consumer<String> fill) {
        // Other clients of a cluster collect too.
        String name = "penstock.collect."
                + Long.toHexString(ThreadLocalRandom.current().nextLong());
        try (Cleanup cleanup = new Cleanup(() -> remove.accept(name))) {
            fill.accept(name);
            return new ArrayList<>(lists.apply(name));
        }
    }
}
