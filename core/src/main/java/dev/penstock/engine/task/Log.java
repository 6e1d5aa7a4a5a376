package dev.penstock.engine.task;

/** The engine's log. Logging starts only when there is something to say, since starting it is slow. */
public final class Log {
    private Log() {}

    /** Logs a warning. */
    public static void warn(String message) {
        System.getLogger("dev.penstock").log(System.Logger.Level.WARNING, message);
    }
}
