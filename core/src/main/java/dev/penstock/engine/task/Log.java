package dev.penstock.engine.task;

/**
 * The engine's log. Logging starts only when there is something to say, since starting it is slow. It is declared a logger
 * only so that the JDK passes over it when it names a message's source.
 */
public abstract class Log implements System.Logger {
    private Log() {}

    /** Logs a warning. */
    public static void warn(String message) {
        System.getLogger("dev.penstock").log(System.Logger.Level.WARNING, message);
    }
}
