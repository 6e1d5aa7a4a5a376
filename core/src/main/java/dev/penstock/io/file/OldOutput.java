package dev.penstock.io.file;

/** What a file sink does about the output of other runs. */
public enum OldOutput {
    REFUSE,
    REPLACE,
    APPEND
}
