package dev.penstock.jit;

/**
 * Keeps a template's exception handler out of its compiled code: {@code ColdPath.report(context::failed, item, …)}.
 *
 * <p>Before Java 22, HotSpot compiles a handler even if it never ran. One that passes the item on makes the item escape,
 * so that it must be allocated, where otherwise a fused chain keeps it in registers. But the compiler does leave out
 * whatever follows a method reference that has not been linked, and each copy of a template links its own.
 */
public final class ColdPath {
    private ColdPath() {}

    /** Hears of an item that a function threw on. */
    public interface Handler {
        void failed(Object item, Throwable cause);
    }

    /** Calls the handler, which must be written as a method reference at this call. */
    public static void report(Handler handler, Object item, Throwable cause) {
        handler.failed(item, cause);
    }
}
