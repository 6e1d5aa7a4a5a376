package dev.penstock.engine.task;

import dev.penstock.function.Lambdas;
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
        PlannedStage stage = culprit(wiring.segment(), stack);
        if (wiring.environment().shared().putIfAbsent(List.of(stage.id(), SlowCalls.class), true) == null) {
            Log.warn("Stage \"" + stage.name() + "\" has held a shared thread for a second, at " + userFrame(stack)
                    + ", and other tasks wait meanwhile. Move work that blocks to mapUsingService or mapAsync, or to a"
                    + " non-cooperative processor.");
        }
    }

    /** The stage whose function is innermost on the stack; failing that, the head of the chain. */
    private static PlannedStage culprit(Segment segment, StackTraceElement[] stack) {
        for (StackTraceElement frame : stack) {
            for (Unit unit : segment.units()) {
                if (runsIn(unit.step(), frame)
                        || (unit.exchange() != null && runsIn(unit.exchange().routing(), frame))) {
                    return unit.stage();
                }
            }
        }
        return segment.head();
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
