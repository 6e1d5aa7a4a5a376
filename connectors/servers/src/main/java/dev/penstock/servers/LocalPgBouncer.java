package dev.penstock.servers;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;

/** PgBouncer in transaction mode, with one connection to its server, so that every client gets the session of the one before. */
public final class LocalPgBouncer implements Closeable {
    private static final String CONFIG = """
            [databases]
            postgres = host=127.0.0.1 port=%s
            [pgbouncer]
            listen_addr = 127.0.0.1
            listen_port = %s
            unix_socket_dir =
            auth_type = scram-sha-256
            auth_file = users
            pool_mode = transaction
            default_pool_size = 1
            """;

    private final Home home = new Home("pgbouncer");
    private final int port = Home.freePorts(1)[0];
    private final Process process;

    private LocalPgBouncer(LocalPostgres server) throws IOException {
        Files.writeString(home.path.resolve("config"), CONFIG.formatted(server.port, port));
        Files.writeString(
                home.path.resolve("users"), '"' + LocalPostgres.USER + "\" \"" + LocalPostgres.PASSWORD + "\"\n");
        LocalPostgres.giveToOwner(home.path, home.path.resolve("config"), home.path.resolve("users"));
        List<String> command = new ArrayList<>(List.of(Programs.path("pgbouncer"), "config"));
        command.addAll(1, Programs.IS_ROOT ? List.of("-u", LocalPostgres.OWNER) : List.of());
        this.process = home.start(command);
    }

    /** Whether PgBouncer is installed. With {@code -Dpenstock.requireDatabases} it throws rather than say no. */
    public static boolean isInstalled() {
        return Programs.isInstalled("pgbouncer");
    }

    /** Starts it in front of a server. It is stopped when this process exits, at the latest. */
    public static LocalPgBouncer start(LocalPostgres server) throws IOException, InterruptedException {
        LocalPgBouncer bouncer = new LocalPgBouncer(server);
        Home.closeAtExit(bouncer);
        bouncer.home.awaitLog("process up", bouncer.process);
        return bouncer;
    }

    /** The URL, with the login in it. */
    public String url() {
        return LocalPostgres.url(port);
    }

    @Override
    public synchronized void close() throws IOException {
        home.killAndDelete(process);
    }
}
