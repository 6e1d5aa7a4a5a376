package dev.penstock.servers;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A PostgreSQL server made from the installed programs. They refuse to run as root, so then the user postgres runs them. */
public final class LocalPostgres implements Closeable {
    /** The login, of a superuser. */
    public static final String USER = "penstock";

    public static final String PASSWORD = "postgres-Pa55word";

    static final String OWNER = "postgres";

    final int port = Home.freePorts(1)[0];

    private final boolean syncs;
    private final Home home = new Home("postgres");
    private boolean running;

    private LocalPostgres(boolean syncs) throws IOException {
        this.syncs = syncs;
        giveToOwner(home.path, Files.writeString(home.path.resolve("password"), PASSWORD));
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

    static void giveToOwner(Path... files) throws IOException {
        if (Programs.IS_ROOT) {
            for (Path file : files) {
                Files.setOwner(
                        file,
                        file.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName(OWNER));
            }
        }
    }

    /** Whether PostgreSQL is installed. With {@code -Dpenstock.requireDatabases} it throws rather than say no. */
    public static boolean isInstalled() {
        return Programs.isInstalled("pg_ctl");
    }

    /**
     * Starts a server. It is stopped when this process exits, at the latest.
     *
     * @param syncs whether commits wait for the disk; without that they still survive a {@link #stop}
     */
    public static LocalPostgres start(boolean syncs) throws IOException {
        LocalPostgres postgres = new LocalPostgres(syncs);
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
        return url(port);
    }

    static String url(int port) {
        return "jdbc:postgresql://127.0.0.1:" + port + "/postgres?user=" + USER + "&password=" + PASSWORD;
    }

    private void run(String program, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(Programs.IS_ROOT ? List.of("runuser", "-u", OWNER, "--") : List.of());
        command.add(Programs.path(program));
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
