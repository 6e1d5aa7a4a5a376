package dev.penstock.dag;

/** Stands before a built-in step that has priorities or must not share a thread, since any processor can do both. */
final class PassP extends AbstractProcessor {
    @Override
    protected boolean tryProcess(int ordinal, Object item) {
        emit(item);
        return true;
    }
}
