package dev.penstock.dag;

import static java.util.Objects.requireNonNull;

import java.util.Iterator;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** Reads a traverser as an iterable, once. What the traverser throws comes out as it is, checked or not. */
@SuppressWarnings("IterableAndIterator") // A traverser can be read only once either way.
final class TraverserIterator implements Iterable<Object>, Iterator<Object> {
    private final Traverser<?> traverser;
    private @Nullable Object ahead;

    TraverserIterator(Traverser<?> traverser) {
        this.traverser = traverser;
    }

    @Override
    public Iterator<Object> iterator() {
        return this;
    }

    @Override
    public boolean hasNext() {
        if (ahead == null) {
            try {
                ahead = traverser.next();
            } catch (Exception e) {
                TraverserIterator.<RuntimeException>rethrow(e);
            }
        }
        return ahead != null;
    }

    @Override
    public Object next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        Object item = requireNonNull(ahead);
        ahead = null;
        return item;
    }

    @SuppressWarnings("unchecked")
    private static <E extends Exception> void rethrow(Exception e) throws E {
        throw (E) e;
    }
}
