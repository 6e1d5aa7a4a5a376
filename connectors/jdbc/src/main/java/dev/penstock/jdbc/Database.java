package dev.penstock.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.penstock.function.SupplierFn;
import java.io.PrintWriter;
import java.io.Serializable;
import java.io.StringWriter;
import java.net.URLDecoder;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.ServiceLoader;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Where a database is and how to log in. It shows no password: not in its own text, nor in the errors of its driver. */
public final class Database implements Serializable {
    private static final Pattern SECRET_KEY = Pattern.compile("(?i).*(password|pwd|secret|token).*");

    /** A setting such as {@code password=x}, a login before a host, or Oracle's {@code user/password@}. */
    private static final Pattern SECRET_IN_URL = Pattern.compile(
            "(?i)(?:password|pwd|secret|token)\\w*=(\\{[^}]*}|(?<=[?&]\\w{1,40}=)[^&]+|[^;]+)|//[^/:@]*:([^?;]+)@|:\\w+/([^/?;]+)@");

    /** PostgreSQL's driver logs any URL that it cannot parse, so it gets passwords as properties. */
    private static final Pattern POSTGRES_PASSWORD = Pattern.compile("(?<=[?&])(password|sslpassword)=([^&]*)&?");

    private final String url;
    private final Map<String, String> properties;
    private final @Nullable SupplierFn<? extends Connection> supplier;

    /** What a connector does with a connection. */
    enum Use {
        QUERIES,
        STATEMENTS,
        INSERTS,
        UPSERTS
    }

    private Database(String url, Map<String, String> properties, @Nullable SupplierFn<? extends Connection> supplier) {
        this.url = url;
        this.properties = properties;
        this.supplier = supplier;
    }

    /** The database at a JDBC URL. */
    public static Database at(String url) {
        if (!url.startsWith("jdbc:")) {
            throw new IllegalArgumentException(
                    "A database's URL starts with jdbc:, as in jdbc:postgresql://localhost/shop");
        }
        Map<String, String> properties = new HashMap<>();
        String rest = url;
        if (url.startsWith("jdbc:postgresql:")) {
            if (url.split("\\?", 2)[0].contains("@")) {
                throw new IllegalArgumentException("PostgreSQL's driver takes no login before the host. Call user().");
            }
            rest = POSTGRES_PASSWORD.matcher(url).replaceAll(setting -> {
                properties.put(setting.group(1), decode(setting.group(2)));
                return "";
            });
        }
        return new Database(rest, properties, null);
    }

    private static String decode(String password) {
        try {
            return URLDecoder.decode(password, UTF_8);
        } catch (IllegalArgumentException quotesThePassword) {
            throw new IllegalArgumentException("The password in the URL has a % that must be written as %25");
        }
    }

    /** The database that a function connects to, through a pool or with secrets that it looks up where the job runs. */
    public static Database of(SupplierFn<? extends Connection> connect) {
        return new Database("", Map.of(), requireNonNull(connect, "connect"));
    }

    /** The same database, with a login. */
    public Database user(String name, String password) {
        return property("user", name).property("password", password);
    }

    /** The same database, with a property for its driver. */
    public Database property(String key, String value) {
        if (supplier != null) {
            throw new IllegalStateException("A database made by Database.of takes its settings from its function");
        }
        Map<String, String> all = new HashMap<>(properties);
        all.put(requireNonNull(key, "key"), requireNonNull(value, key));
        return new Database(url, all, null);
    }

    /** Opens a connection, which the caller closes. */
    public Connection connect() throws SQLException {
        return open(Map.of());
    }

    /** Connects with the driver's settings that suit a connector, unless the user has given others. */
    Connection connect(Use use) throws SQLException {
        return open(supplier != null ? Map.of() : Dialect.driverDefaults(url, use));
    }

    private Connection open(Map<String, String> defaults) throws SQLException {
        try {
            if (supplier != null) {
                return supplier.get();
            }
            Properties info = new Properties();
            info.putAll(defaults);
            info.putAll(properties);
            // DriverManager would not see a driver in the job's own jar.
            for (Driver driver : ServiceLoader.load(Driver.class)) {
                Connection connection = driver.connect(url, info);
                if (connection != null) {
                    return connection;
                }
            }
            throw new SQLException("no driver on the class path takes that URL", "08001");
        } catch (Exception e) {
            throw withoutSecrets(e);
        }
    }

    /** Drivers quote the URL. The cause is kept only if nothing in it needs hiding. */
    private SQLException withoutSecrets(Exception failure) {
        StringWriter trace = new StringWriter();
        failure.printStackTrace(new PrintWriter(trace));
        boolean clean = hide(trace.toString()).equals(trace.toString());
        return new SQLException(
                "Cannot connect to " + this + ": " + hide(Objects.toString(failure.getMessage(), failure.toString())),
                failure instanceof SQLException sql ? sql.getSQLState() : null,
                clean ? failure : null);
    }

    private String hide(String text) {
        List<String> secrets = new ArrayList<>();
        properties.forEach((key, value) -> secrets.add(SECRET_KEY.matcher(key).matches() ? value : ""));
        SECRET_IN_URL.matcher(url).results().forEach(match -> {
            for (int group = 1; group <= match.groupCount(); group++) {
                secrets.add(Objects.toString(match.group(group), ""));
            }
        });
        String hidden = text;
        for (String secret : secrets) {
            hidden = secret.isEmpty() ? hidden : hidden.replace(secret, "***");
        }
        return hidden;
    }

    /** The URL without its settings. */
    @Override
    public String toString() {
        return supplier != null ? "the database" : hide(url).split("[?;]", 2)[0];
    }
}
