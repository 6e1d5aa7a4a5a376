package dev.penstock.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.FutureTask;

/** Runs other programs to their end. */
final class Programs {
    private Programs() {}

    /** Returns the output of a program that must succeed. */
    static String run(ProcessBuilder program) throws Exception {
        Process process = program.redirectErrorStream(true).start();
        try {
            // Read elsewhere, since the test's time limit cannot interrupt a read.
            FutureTask<String> output =
                    new FutureTask<>(() -> new String(process.getInputStream().readAllBytes(), UTF_8));
            new Thread(output).start();
            assertThat(process.waitFor()).as("%s", output.get()).isZero();
            return output.get();
        } finally {
            process.destroyForcibly();
        }
    }

    /** Runs a command whose words have no spaces. */
    static void run(String command) throws Exception {
        run(new ProcessBuilder(command.split(" ", -1)));
    }

    /** Runs one of the tests' classes in a new network namespace, which has only a loopback interface that is down. */
    static void runInOwnNetwork(Class<?> main, Object... arguments) throws Exception {
        ProcessBuilder inside = LocalClusterTest.java(main, arguments);
        inside.command().addAll(0, List.of("unshare", "--user", "--map-root-user", "--net"));
        run(inside);
    }
}
