package dev.penstock.dag;

import dev.penstock.function.Fn;
import dev.penstock.jit.Template;
import org.jspecify.annotations.Nullable;

/** Presents a function that gives traversers as one that gives iterables, which is what the engine's flat map takes. */
record Traversing(Fn<Object, ? extends @Nullable Traverser<?>> function) implements Fn<Object, Iterable<?>>, Template {
    @Override
    public Iterable<?> apply(Object item) throws Exception {
        Traverser<?> traverser = function.apply(item);
        return new TraverserIterator(traverser == null ? Traversers.empty() : traverser);
    }
}
