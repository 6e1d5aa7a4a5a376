package dev.penstock.mapreduce;

import static java.util.Objects.requireNonNull;

import dev.penstock.job.CounterScope;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.PolyglotException;
import org.jspecify.annotations.Nullable;

/**
 * Runs an instance of a script on a thread of its own, for one caller. A script does not notice interrupts, so the caller
 * waits, and stops it when it is interrupted or out of time. The next call then gets a new instance.
 */
final class ScriptThread implements AutoCloseable {
    /** A call in a script takes many frames of the interpreter. This is room for 20,000 calls, and takes memory only as it fills. */
    private static final long STACK_BYTES = 128 << 20;

    private final Function<Context, ScriptScope> instantiate;
    private final long timeoutMillis;
    private final ExecutorService thread = Executors.newSingleThreadExecutor(work -> {
        Thread created = new Thread(null, CounterScope.carriedInto(work), "penstock-script", STACK_BYTES);
        created.setDaemon(true);
        return created;
    });
    private @Nullable Context context;
    private @Nullable ScriptScope scope;

    ScriptThread(Function<Context, ScriptScope> instantiate, long timeoutMillis) {
        this.instantiate = instantiate;
        this.timeoutMillis = timeoutMillis;
    }

    @Nullable
    Object call(Function<ScriptScope, @Nullable Object> action) throws InterruptedException {
        if (context == null) {
            context = Sandbox.open();
        }
        Context sandbox = context;
        CompletableFuture<@Nullable Object> result =
                CompletableFuture.supplyAsync(() -> action.apply(scopeIn(sandbox)), thread);
        try {
            return result.get(timeoutMillis, TimeUnit.MILLISECONDS);
        } catch (ExecutionException e) {
            throw unwrap(requireNonNull(e.getCause()));
        } catch (InterruptedException e) {
            stop(result);
            throw e;
        } catch (TimeoutException e) {
            String message = "No result in " + timeoutMillis + " ms";
            throw stop(result) instanceof PolyglotException stopped
                    ? Sandbox.failure(message, stopped)
                    : new ScriptFailure(message, e);
        }
    }

    private ScriptScope scopeIn(Context sandbox) {
        if (scope == null) {
            scope = instantiate.apply(sandbox);
        }
        return scope;
    }

    private static RuntimeException unwrap(Throwable thrown) {
        if (thrown instanceof Error error) {
            throw error;
        }
        return thrown instanceof PolyglotException e ? Sandbox.failure(e) : (RuntimeException) thrown;
    }

    /** Ends the instance, waits until the call has left it, and returns what the call threw. */
    private @Nullable Throwable stop(CompletableFuture<?> call) {
        requireNonNull(context).close(/* cancelIfExecuting= */ true);
        Throwable thrown = call.handle((value, error) -> error).join();
        context = null;
        scope = null;
        return thrown == null ? null : thrown.getCause();
    }

    @Override
    public void close() {
        thread.shutdown();
        if (context != null) {
            context.close();
        }
    }
}
