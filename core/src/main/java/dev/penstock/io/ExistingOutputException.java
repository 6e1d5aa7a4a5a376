package dev.penstock.io;

/** A file sink has found the output of another run, and was not told what to do with it. The job does not try again. */
public final class ExistingOutputException extends IllegalStateException {
    public ExistingOutputException(String finding) {
        super(finding + ". Choose another path, or call replace() or append() on the sink.");
    }
}
