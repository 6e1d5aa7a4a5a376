package dev.penstock.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.penstock.cluster.data.DataDirectory;
import dev.penstock.cluster.net.Configs;
import dev.penstock.job.TlsConfig;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Starts member processes on the JVM that runs this one. */
record MemberLauncher(
        DataDirectory data,
        List<String> options,
        String classPath,
        Duration failureTimeout,
        TlsConfig tls,
        boolean detached) {
    Child start(String address, List<String> members) throws IOException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.add("-Dfile.encoding=UTF-8");
        command.add("--enable-native-access=ALL-UNNAMED"); // Or Java 24 and later warn at the first script.
        command.addAll(Configs.JVM_OPTIONS);
        command.addAll(options);
        command.addAll(List.of(
                MemberProcess.class.getName(),
                data.path().toString(),
                address,
                String.join(",", members),
                failureTimeout.toString(),
                Boolean.toString(!detached),
                Objects.toString(tls.getCertificateFile(), ""),
                Objects.toString(tls.getKeyFile(), ""),
                Objects.toString(tls.getAuthoritiesFile(), "")));
        ProcessBuilder builder = new ProcessBuilder(command);
        builder.environment().put("CLASSPATH", classPath);
        if (detached) {
            Path log = data.logs().resolve(address.replace(':', '-') + ".log");
            return new Child(
                    address,
                    builder.redirectErrorStream(true)
                            .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()))
                            .start(),
                    log);
        }
        return new Child(address, builder.start(), null);
    }

    /** A member's process, whose output goes to a log or else to this process's. */
    static final class Child {
        private static final int LAST_LINES = 3;

        private final String address;
        private final Process process;
        private final @Nullable Path log;
        private final List<Thread> pumps = new ArrayList<>();
        private final Deque<String> lastLines = new ConcurrentLinkedDeque<>();

        private Child(String address, Process process, @Nullable Path log) {
            this.address = address;
            this.process = process;
            this.log = log;
            if (log == null) {
                pump(process.inputReader(UTF_8), line -> System.out.println(line));
                pump(process.errorReader(UTF_8), line -> System.err.println(line));
            }
        }

        private void pump(BufferedReader from, Consumer<String> to) {
            Thread thread =
                    new Thread(() -> from.lines().peek(this::remember).forEach(to), "penstock-output-" + address);
            thread.setDaemon(true);
            thread.start();
            pumps.add(thread);
        }

        private void remember(String line) {
            lastLines.add(line);
            if (lastLines.size() > LAST_LINES) {
                lastLines.poll();
            }
        }

        Process process() {
            return process;
        }

        /** Throws, with its last words, if the process has ended. */
        void checkAlive() throws IOException {
            if (process.isAlive()) {
                return;
            }
            awaitEnd();
            if (log != null) {
                try (BufferedReader lines =
                        new BufferedReader(new InputStreamReader(Files.newInputStream(log), UTF_8))) {
                    lines.lines().forEach(this::remember);
                }
            }
            throw new IllegalStateException("The member at " + address + " ended with status " + process.exitValue()
                    + ": " + String.join(" ", lastLines));
        }

        void awaitEnd() {
            process.onExit().join();
            try {
                for (Thread pump : pumps) {
                    pump.join();
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
