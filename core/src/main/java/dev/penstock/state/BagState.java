package dev.penstock.state;

/** Elements in the order added, repeats included. */
public interface BagState<T> extends GroupingState<T, Iterable<T>> {
    @Override
    default BagState<T> readLater() {
        return this;
    }
}
