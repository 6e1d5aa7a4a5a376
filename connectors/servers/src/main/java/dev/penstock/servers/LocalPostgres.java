package dev.penstock.servers;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** A PostgreSQL server made from the installed programs. They refuse to run as root, so then the user postgres runs them. */
public final class LocalPostgres implements Closeable {
    /** The login, of a superuser. */
    public static final String USER = "penstock";

    public static final String PASSWORD = "postgres-Pa55word";

    private static final String OWNER = "postgres";
    private static final boolean IS_ROOT = System.getProperty("user.name").equals("root");

    private final Path programs;
    private final boolean syncs;
    private final Home home = new Home("postgres");
    private final int port = Home.freePorts(1)[0];
    private boolean running;

    private LocalPostgres(Path programs, boolean syncs) throws IOException {
        this.programs = programs;
        this.syncs = syncs;
        Path password = Files.writeString(home.path.resolve("password"), PASSWORD);
        if (IS_ROOT) {
            UserPrincipal owner =
                    home.path.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName(OWNER);
            Files.setOwner(home.path, owner);
            Files.setOwner(password, owner);
        }
        run(
                "initdb",
                "-D",
                "data",
                "-U",
                USER,
                "--pwfile=password",
                "-A",
                "scram-sha-256",
                "-E",
                "UTF8",
                "--no-locale",
                "-N");
    }

    /** The directory of the server's programs: on the path, or where Debian keeps them. */
    private static Optional<Path> findPrograms() {
        File[] debian = Objects.requireNonNullElse(new File("/usr/lib/postgresql").listFiles(), new File[0]);
        return Stream.concat(
                        Arrays.stream(debian).sorted(Comparator.reverseOrder()).map(version -> version + "/bin"),
                        Arrays.stream(System.getenv("PATH").split(File.pathSeparator)))
                .map(Path::of)
                .filter(directory -> Files.isExecutable(directory.resolve("pg_ctl")))
                .findFirst();
    }

    /** Whether PostgreSQL is installed. With {@code -Dpenstock.requirePostgres} it throws rather than say no. */
    public static boolean isInstalled() {
        if (findPrograms().isEmpty() && System.getProperty("penstock.requirePostgres") != null) {
            throw new IllegalStateException("PostgreSQL is required, but its program pg_ctl was not found");
        }
        return findPrograms().isPresent();
    }

    /**
     * Starts a server. It is stopped when this process exits, at the latest.
     *
     * @param syncs whether commits wait for the disk; without that they still survive a {@link #stop}
     */
    public static LocalPostgres start(boolean syncs) throws IOException {
        LocalPostgres postgres = new LocalPostgres(
                findPrograms().orElseThrow(() -> new IOException("PostgreSQL is not installed")), syncs);
        Home.closeAtExit(postgres);
        postgres.restart();
        return postgres;
    }

    /** Starts the server again after {@link #stop}, with its data, and waits until it answers. */
    public synchronized void restart() throws IOException {
        String options = "-h 127.0.0.1 -p " + port + " -c unix_socket_directories= -c fsync=" + syncs;
        run("pg_ctl", "start", "-D", "data", "-w", "-o", options);
        running = true;
    }

    /** Stops the server at once, as in a crash. */
    public synchronized void stop() throws IOException {
        if (running) {
            run("pg_ctl", "stop", "-D", "data", "-w", "-m", "immediate");
            running = false;
        }
    }

    /** The URL, with the login in it. */
    public String url() {
        return "jdbc:postgresql://127.0.0.1:" + port + "/postgres?user=" + USER + "&password=" + PASSWORD;
    }

    private void run(String program, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(IS_ROOT ? List.of("runuser", "-u", OWNER, "--") : List.of());
        command.add(programs.resolve(program).toString());
        command.addAll(List.of(arguments));
        home.run(command);
    }

    /** Stops the server and deletes its data. */
    @Override
    public synchronized void close() throws IOException {
        stop();
        if (Files.exists(home.path)) {
            home.delete();
        }
    }
}
