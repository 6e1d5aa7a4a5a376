package dev.penstock.cli;

/** The file that the user named cannot be run. The message says why. */
final class BadProgramException extends Exception {
    BadProgramException(String message) {
        super(message);
    }
}
