package dev.penstock.engine.job;

import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** The request to cancel a job. It interrupts the supervisor only in the calls that are safe to abandon. */
final class Cancellation {
    private volatile boolean requested;
    private @Nullable Thread caller;

    /** Any thread may call this. */
    synchronized void request() {
        requested = true;
        if (caller != null) {
            caller.interrupt();
        }
    }

    boolean isRequested() {
        return requested;
    }

    /** Makes a call that may block, unless the job is cancelled already. No interrupt outlasts the call. */
    void interruptibly(Call call) throws Exception {
        synchronized (this) {
            if (requested) {
                throw new CancellationException();
            }
            caller = Thread.currentThread();
        }
        try {
            call.run();
        } finally {
            synchronized (this) {
                caller = null;
                if (requested) {
                    Thread.interrupted();
                }
            }
        }
    }

    interface Call {
        void run() throws Exception;
    }
}
