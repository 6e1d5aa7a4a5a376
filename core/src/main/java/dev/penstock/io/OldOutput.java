package dev.penstock.io;

/** What a file sink does about the output of other runs. */
enum OldOutput {
    REFUSE,
    REPLACE,
    APPEND
}
