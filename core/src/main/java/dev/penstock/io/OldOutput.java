package dev.penstock.io;

/** What a file sink does about the output of other runs. */
enum OldOutput {
    REFUSE,
    REPLACE,
    APPEND;

    static IllegalStateException refusal(String finding) {
        return new IllegalStateException(finding + ". Choose another path, or call replace() or append() on the sink.");
    }
}
