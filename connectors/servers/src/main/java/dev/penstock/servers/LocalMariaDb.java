package dev.penstock.servers;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A MariaDB server made from the installed programs. Its time zone is +02:00, so that a time read in the wrong zone shows. */
public final class LocalMariaDb implements Closeable {
    private static final String USER = "penstock";
    private static final String PASSWORD = "mariadb-Pa55word";
    private static final String SETUP = """
            CREATE DATABASE shop CHARACTER SET utf8mb4;
            CREATE USER %1$s@'127.0.0.1' IDENTIFIED BY '%2$s';
            GRANT ALL ON *.* TO %1$s@'127.0.0.1';
            """;

    private final Home home = new Home("mariadb");
    private final int port = Home.freePorts(1)[0];
    private final Process process;

    private LocalMariaDb() throws IOException {
        Path setup = Files.writeString(home.path.resolve("setup.sql"), SETUP.formatted(USER, PASSWORD));
        home.run(command("mariadb-install-db", "--skip-test-db"));
        this.process = home.start(command(
                "mariadbd",
                "--user=" + System.getProperty("user.name"),
                "--bind-address=127.0.0.1",
                "--port=" + port,
                "--socket=socket",
                "--default-time-zone=+02:00",
                "--init-file=" + setup));
    }

    private List<String> command(String program, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Programs.path(program),
                "--no-defaults",
                "--datadir=" + home.path.resolve("data"),
                "--skip-name-resolve",
                "--innodb-log-file-size=16M",
                "--innodb-flush-log-at-trx-commit=2",
                "--debug-no-sync"));
        command.addAll(List.of(arguments));
        return command;
    }

    /** Whether MariaDB is installed. With {@code -Dpenstock.requireDatabases} it throws rather than say no. */
    public static boolean isInstalled() {
        return Programs.isInstalled("mariadbd");
    }

    /** Starts a server. It is stopped when this process exits, at the latest. */
    public static LocalMariaDb start() throws IOException, InterruptedException {
        LocalMariaDb server = new LocalMariaDb();
        Home.closeAtExit(server);
        server.home.awaitLog("port: " + server.port, server.process);
        return server;
    }

    /** The URL, with the login in it, for the driver {@code mariadb} or {@code mysql}. */
    public String url(String driver) {
        return "jdbc:" + driver + "://127.0.0.1:" + port + "/shop?user=" + USER + "&password=" + PASSWORD
                + (driver.equals("mariadb") ? "&sslMode=disable" : "");
    }

    /** Kills the server and deletes its data. */
    @Override
    public synchronized void close() throws IOException {
        home.killAndDelete(process);
    }
}
