package dev.penstock.benchmarks.harness;

import dev.penstock.cluster.net.Configs;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Starts measured JVMs, on the JDK that runs this one. */
public final class Jvm {
    /** The system property of a JVM that is the client of two member processes, which get its other flags. */
    public static final String TWO_MEMBERS = "benchmarks.twoMembers";

    private static final Duration PATIENCE = Duration.ofMinutes(30);

    private Jvm() {}

    /** Whether this JVM runs its jobs on two member processes. */
    public static boolean hasTwoMembers() {
        return Boolean.getBoolean(TWO_MEMBERS);
    }

    /** The flags for jobs with much data. Where memory is small, most of Flink's 512 MB lies outside its heap. */
    public static List<String> serverFlags(Trial trial) {
        String heap = !trial.has(Setting.SMALL_MEMORY) ? "4g" : trial.engine() == Engine.FLINK ? "192m" : "512m";
        List<String> flags = new ArrayList<>(List.of("-Xms" + heap, "-Xmx" + heap, "-XX:+UseTransparentHugePages"));
        flags.add(trial.has(Setting.G1_GC) ? "-XX:+UseG1GC" : "-XX:+UseParallelGC");
        if (trial.has(Setting.TWO_MEMBERS)) {
            flags.addAll(List.of("-Xms256m", "-Xmx256m", "-D" + TWO_MEMBERS + "=true"));
        }
        flags.addAll(trial.jvmFlags());
        return flags;
    }

    /** A JVM with this one's class path. */
    public static ProcessBuilder withAllEngines(List<String> flags, Class<?> main, List<String> args) {
        List<String> allFlags = new ArrayList<>(flags);
        allFlags.addAll(Configs.JVM_OPTIONS);
        return java(allFlags, System.getProperty("java.class.path"), main, args);
    }

    /** A JVM that sees only the benchmarks' classes and one engine's jars. */
    public static ProcessBuilder withOnly(Engine engine, List<String> flags, Class<?> main, List<String> args)
            throws IOException {
        String classPath = Directories.build().resolve("classes").toString();
        if (engine != Engine.LOOPS) {
            Path jars = Directories.build().resolve(engine.name().toLowerCase(Locale.ROOT) + ".classpath");
            classPath += File.pathSeparator + Files.readString(jars);
        }
        return java(flags, classPath, main, args);
    }

    /** Runs a JVM with its output on this one's standard error, and throws unless it succeeds. */
    public static void runToEnd(ProcessBuilder jvm) throws IOException, InterruptedException {
        Process process = start(jvm);
        process.getInputStream().transferTo(System.err);
        awaitSuccess(process);
    }

    /** Starts a JVM that is stopped when this one exits, or if it hangs. */
    public static Process start(ProcessBuilder jvm) throws IOException {
        Process process = jvm.start();
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroy));
        CompletableFuture.delayedExecutor(PATIENCE.toSeconds(), TimeUnit.SECONDS)
                .execute(process::destroyForcibly);
        return process;
    }

    public static void awaitSuccess(Process process) throws InterruptedException {
        int status = process.waitFor();
        if (status != 0) {
            throw new IllegalStateException("A measured JVM exited with status " + status + "; its error is above");
        }
    }

    /** Makes an exception in the calling thread end this JVM, which an engine's threads would otherwise keep alive. */
    public static void exitOnFailure() {
        Thread.currentThread().setUncaughtExceptionHandler((thread, failure) -> {
            thread.getThreadGroup().uncaughtException(thread, failure);
            System.exit(1);
        });
    }

    private static ProcessBuilder java(List<String> flags, String classPath, Class<?> main, List<String> args) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.add("-D" + Directories.PROPERTY + "=" + Directories.build());
        command.add("-Djava.io.tmpdir=" + Directories.scratch());
        command.addAll(flags);
        command.addAll(List.of("-cp", classPath, main.getName()));
        command.addAll(args);
        return new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
    }
}
