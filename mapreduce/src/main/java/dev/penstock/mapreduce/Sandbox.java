package dev.penstock.mapreduce;

import static java.util.Objects.requireNonNull;

import org.mozilla.javascript.Context;
import org.mozilla.javascript.ContextAction;
import org.mozilla.javascript.ContextFactory;
import org.mozilla.javascript.RhinoException;
import org.mozilla.javascript.ScriptRuntime;

/** Rhino with no way to a Java class, and with a time limit on each call. */
final class Sandbox extends ContextFactory {
    private static final Sandbox INSTANCE = new Sandbox();
    private static final int INSTRUCTIONS_BETWEEN_CHECKS = 10_000;

    /** An error, since scripts cannot catch those. */
    private static final class Stopped extends Error {
        Stopped(RhinoException place) {
            super(place);
        }
    }

    private record Deadline(long startNanos, long timeoutMillis) {}

    private Sandbox() {
        initApplicationClassLoader(Context.class.getClassLoader());
    }

    static <T> T run(long timeoutMillis, ContextAction<T> action) {
        try (Context context = INSTANCE.enterContext()) {
            context.putThreadLocal(Deadline.class, new Deadline(System.nanoTime(), timeoutMillis));
            return action.run(context);
        } catch (RhinoException e) {
            throw failure(e);
        } catch (Stopped e) {
            throw failure((RhinoException) requireNonNull(e.getCause()));
        } catch (StackOverflowError e) {
            throw new ScriptFailure("The script's calls are nested too deeply", e);
        }
    }

    private static ScriptFailure failure(RhinoException cause) {
        String place = cause.sourceName() == null ? "" : cause.sourceName() + " line " + cause.lineNumber() + ": ";
        return new ScriptFailure(place + cause.details(), cause);
    }

    @Override
    protected Context makeContext() {
        Context context = super.makeContext();
        context.setLanguageVersion(Context.VERSION_ES6);
        context.setClassShutter(name -> false);
        context.setInstructionObserverThreshold(INSTRUCTIONS_BETWEEN_CHECKS);
        return context;
    }

    /** E4X would bring an XML parser, which can read files. */
    @Override
    protected boolean hasFeature(Context context, int feature) {
        return feature != Context.FEATURE_E4X && super.hasFeature(context, feature);
    }

    @Override
    protected void observeInstructionCount(Context context, int instructions) {
        Deadline deadline = (Deadline) context.getThreadLocal(Deadline.class);
        if (Thread.currentThread().isInterrupted()
                || (System.nanoTime() - deadline.startNanos) / 1_000_000 > deadline.timeoutMillis) {
            throw new Stopped(
                    ScriptRuntime.constructError("Timeout", "No result in " + deadline.timeoutMillis + " ms"));
        }
    }
}
