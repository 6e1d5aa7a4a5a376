package dev.penstock.servers;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The temporary directory of a server, with the log of the programs run for it. */
final class Home {
    private static final int LOG_LINES_SHOWN = 30;

    final Path path;

    Home(String prefix) throws IOException {
        this.path = Files.createTempDirectory(prefix);
    }

    /** Ports on loopback that nothing listens on. */
    static int[] freePorts(int count) throws IOException {
        List<ServerSocket> sockets = new ArrayList<>();
        try {
            while (sockets.size() < count) {
                sockets.add(new ServerSocket(0, 1, InetAddress.getLoopbackAddress()));
            }
            return sockets.stream().mapToInt(ServerSocket::getLocalPort).toArray();
        } finally {
            for (ServerSocket socket : sockets) {
                socket.close();
            }
        }
    }

    /** The command that runs a class with this process's Java and class path, from any directory. */
    static List<String> java(List<String> flags, String main, String... arguments) {
        return java(System.getProperty("java.class.path"), flags, main, arguments);
    }

    /** The same with another class path. */
    static List<String> java(String classPath, List<String> flags, String main, String... arguments) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(flags);
        command.add("-cp");
        command.add(Arrays.stream(classPath.split(File.pathSeparator))
                .map(entry -> new File(entry).getAbsolutePath())
                .collect(Collectors.joining(File.pathSeparator)));
        command.add(main);
        command.addAll(List.of(arguments));
        return command;
    }

    Process start(List<String> command) throws IOException {
        return new ProcessBuilder(command)
                .directory(path.toFile())
                .redirectErrorStream(true)
                .redirectOutput(
                        ProcessBuilder.Redirect.appendTo(path.resolve("log").toFile()))
                .start();
    }

    void run(List<String> command) throws IOException {
        int status = start(command).onExit().join().exitValue();
        if (status != 0) {
            throw failure("A program exited with status " + status);
        }
    }

    /** Waits until a server logs that it is ready. */
    void awaitLog(String text, Process server) throws IOException, InterruptedException {
        while (!Files.readString(path.resolve("log"), StandardCharsets.ISO_8859_1)
                .contains(text)) {
            if (!server.isAlive()) {
                throw failure("The server did not start");
            }
            Thread.sleep(20);
        }
    }

    void killAndDelete(Process server) throws IOException {
        server.destroyForcibly().onExit().join();
        if (Files.exists(path)) {
            delete();
        }
    }

    IOException failure(String what) throws IOException {
        List<String> lines = Files.readAllLines(path.resolve("log"), StandardCharsets.ISO_8859_1);
        return new IOException(what + ". The log ends:\n"
                + String.join("\n", lines.subList(Math.max(0, lines.size() - LOG_LINES_SHOWN), lines.size())));
    }

    void delete() throws IOException {
        try (Stream<Path> files = Files.walk(path)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }

    /** Has a server closed when this process exits, if it has not been by then. */
    static void closeAtExit(Closeable server) {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            try {
                server.close();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }));
    }
}
