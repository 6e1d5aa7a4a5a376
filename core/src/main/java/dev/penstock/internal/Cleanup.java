package dev.penstock.internal;

/** Work for the end of a {@code try}. It is done on an interrupted thread too, and its failure hides no earlier one. */
public record Cleanup(Runnable work) implements AutoCloseable {
    @Override
    public void close() {
        boolean interrupted = Thread.interrupted();
        try {
            work.run();
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
