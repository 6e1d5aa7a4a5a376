package dev.penstock.engine.task;

import dev.penstock.engine.op.sink.SinkStep;
import dev.penstock.internal.Lambdas;
import dev.penstock.io.SinkWriter;
import dev.penstock.planner.PlannedStage;
import dev.penstock.planner.Segment;
import dev.penstock.planner.Unit;
import java.io.Serializable;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Warns, once for each stage, of a function that holds a shared thread. */
final class SlowCalls {
    private SlowCalls() {}

    static void report(TaskWiring wiring, StackTraceElement[] stack) {
        PlannedStage stage = culprit(wiring, stack);
        if (wiring.environment().shared().putIfAbsent(List.of(stage.id(), SlowCalls.class), true) == null) {
            Log.warn("Stage \"" + stage.name() + "\" has held a shared thread for a second, at " + userFrame(stack)
                    + ", and other tasks wait meanwhile. Move work that blocks to mapUsingService or mapAsync, or to a"
                    + " non-cooperative processor.");
        }
    }

    /** The stage whose function is innermost on the stack; failing that, a sink that is writing or the head of the chain. */
    static PlannedStage culprit(TaskWiring wiring, StackTraceElement[] stack) {
        Segment segment = wiring.segment();
        for (StackTraceElement frame : stack) {
            for (Unit unit : segment.units()) {
                if (runsIn(unit.step(), frame)
                        || (unit.exchange() != null && runsIn(unit.exchange().routing(), frame))) {
                    return unit.stage();
                }
            }
        }
        PlannedStage sink = writingSink(wiring, stack);
        return sink != null ? sink : segment.head();
    }

    /** If a writer is on the stack, the chain's sink. Of several it is the first from the writer's package. */
    private static @Nullable PlannedStage writingSink(TaskWiring wiring, StackTraceElement[] stack) {
        PlannedStage found = null;
        for (StackTraceElement frame : stack) {
            if (isWriter(frame, wiring.environment().classLoader())) {
                for (Unit unit : wiring.segment().units()) {
                    if (unit.exchange() == null && unit.step() instanceof SinkStep step) {
                        if (frame.getClassName()
                                .startsWith(step.sink().getClass().getPackageName())) {
                            return unit.stage();
                        }
                        found = unit.stage();
                    }
                }
            }
        }
        return found;
    }

    private static boolean isWriter(StackTraceElement frame, ClassLoader classes) {
        try {
            return SinkWriter.class.isAssignableFrom(Class.forName(frame.getClassName(), false, classes));
        } catch (ClassNotFoundException | LinkageError e) {
            return false; // A hidden class, which no writer is.
        }
    }

    /** Looks through the engine's own records, which is what steps and aggregates are, for the user's functions. */
    private static boolean runsIn(@Nullable Object part, StackTraceElement frame) {
        if (!(part instanceof Record) || part.getClass().getClassLoader() != SlowCalls.class.getClassLoader()) {
            return part instanceof Serializable function && Lambdas.isRunningIn(function, frame);
        }
        for (RecordComponent component : part.getClass().getRecordComponents()) {
            try {
                Method accessor = component.getAccessor();
                if (accessor.trySetAccessible() && runsIn(accessor.invoke(part), frame)) {
                    return true;
                }
            } catch (ReflectiveOperationException e) {
                return false;
            }
        }
        return false;
    }

    private static String userFrame(StackTraceElement[] stack) {
        for (StackTraceElement frame : stack) {
            if (frame.getModuleName() == null) {
                return frame.toString();
            }
        }
        return "an unknown place";
    }
}
