package dev.penstock.dag;

/** Consumes its input and emits nothing. */
public final class NoopP implements Processor {
    @Override
    public void process(int ordinal, Inbox inbox) {
        while (!inbox.isEmpty()) {
            inbox.remove();
        }
    }
}
