package dev.penstock.cluster;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A thread that is inside {@code System.exit}, where it stays for good.
 *
 * @param stack the calls that led there, the latest first
 */
record ExitCall(Thread thread, List<StackTraceElement> stack) {
    /** For a shutdown hook. There are none if a signal ends the process. */
    static List<ExitCall> all() {
        List<ExitCall> calls = new ArrayList<>();
        Thread.getAllStackTraces().forEach((thread, frames) -> {
            List<StackTraceElement> callers = Arrays.stream(frames)
                    .dropWhile(frame -> !isExit(frame))
                    .dropWhile(ExitCall::isExit)
                    .toList();
            if (!callers.isEmpty()) {
                calls.add(new ExitCall(thread, callers));
            }
        });
        return calls;
    }

    private static boolean isExit(StackTraceElement frame) {
        return frame.getMethodName().equals("exit")
                && List.of("java.lang.Runtime", "java.lang.System").contains(frame.getClassName());
    }
}
