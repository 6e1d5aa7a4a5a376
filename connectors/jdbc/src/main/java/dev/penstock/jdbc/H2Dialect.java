package dev.penstock.jdbc;

import java.sql.ParameterMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.OffsetDateTime;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * H2. By default it saves its file up to half a second after a commit, so a kill would take back rows that a checkpoint counts on.
 * And a file that was saved while another thread wrote may, after a kill, hold rows that stay locked for ever. So each commit saves
 * the file itself, and writers take turns.
 */
final class H2Dialect extends Dialect {
    private static final int LOCK_TIMEOUT = 50200;
    private static final int TRIGGER_FAILED = 90044;

    /** A schema or function that is missing, and a right that is. */
    private static final List<String> ABOUT_A_STATEMENT = List.of("90079", "90022", "90096");

    private static final Pattern MERGE = Pattern.compile("(?is)^\\s*MERGE(\\s+INTO\\b[^?']*?)\\bKEY\\s*\\([^)]*\\)");

    private static final Lock FILE_TURN = new ReentrantLock(true);

    private boolean isFile;
    private boolean isAdmin;
    private boolean delaysCommits;
    private boolean inUtc;

    H2Dialect(Line line) {
        super(line);
    }

    @Override
    void startSession() throws SQLException {
        isFile = !line.texts("SELECT DATABASE_PATH()").isEmpty();
        isAdmin = finds("USERS WHERE IS_ADMIN AND UPPER(USER_NAME) = UPPER(CURRENT_USER)");
        delaysCommits = isFile && finds("SETTINGS WHERE SETTING_NAME = 'WRITE_DELAY' AND SETTING_VALUE <> '0'");
    }

    private boolean finds(String rows) throws SQLException {
        return !line.texts("SELECT 1 FROM INFORMATION_SCHEMA." + rows).isEmpty();
    }

    @Override
    Lock writersTurn() {
        return isFile ? FILE_TURN : super.writersTurn();
    }

    @Override
    void beginDurable() throws SQLException {
        if (delaysCommits) {
            line.execute("SET WRITE_DELAY 0");
            delaysCommits = false;
        }
        super.beginDurable();
    }

    /** A saved file survives a kill, and a synced one a power cut too. */
    @Override
    void sync() throws SQLException {
        if (isFile && isAdmin) {
            line.execute("CHECKPOINT SYNC");
        }
    }

    @Override
    void interrupt(Collection<Statement> running) throws SQLException {
        cancel(running);
    }

    @Override
    boolean isConflict(SQLException failure) {
        return super.isConflict(failure) || failure.getErrorCode() == LOCK_TIMEOUT;
    }

    @Override
    String quotedText() {
        return "\\$\\$.*?\\$\\$|`[^`]*+`|" + super.quotedText();
    }

    @Override
    String comment() {
        return "//[^\\n]*+|" + super.comment();
    }

    @Override
    String upsert(TableColumns into) {
        return "MERGE INTO " + into.tableAndColumns() + " KEY (" + String.join(", ", into.keys()) + ")"
                + into.values("?");
    }

    @Override
    void check(String statement) throws SQLException {
        if (delaysCommits && !isAdmin) {
            throw new IllegalArgumentException(
                    "H2 delays its commits, so a crash would lose rows, and only an admin may"
                            + " hurry them. Log in as one, or have one run SET WRITE_DELAY 0 whenever the database opens.");
        }
        super.check(statement);
    }

    /** A {@code MERGE} does not tell the types of its values, but the insert that it stands for does. */
    @Override
    ParameterMetaData describe(String statement) throws SQLException {
        return super.describe(MERGE.matcher(statement).replaceFirst("INSERT$1"));
    }

    @Override
    boolean hasArrays() {
        return true;
    }

    @Override
    void bind(Parameters parameters, int index, Object value) throws SQLException {
        if (value instanceof List) {
            parameters.statement.setObject(
                    index, array(value, parameters.typeName(index).contains("WITH TIME ZONE")));
            return;
        }
        if (!inUtc && Times.withOffset(value) != null && parameters.type(index) == Types.VARCHAR) {
            enterUtc();
        }
        super.bind(parameters, index, value);
    }

    /** A parameter of unknown type is reported as text. If its column has no zone, H2 converts an instant to the session's. */
    private void enterUtc() throws SQLException {
        String former = line.texts(
                        "SELECT SETTING_VALUE FROM INFORMATION_SCHEMA.SETTINGS WHERE SETTING_NAME = 'TIME ZONE'")
                .get(0);
        line.execute("SET TIME ZONE 'UTC'");
        line.onClose(() -> line.prepare("SET TIME ZONE ?", former).execute());
        inUtc = true;
    }

    private static @Nullable Object array(@Nullable Object value, boolean hasZone) {
        if (value instanceof List<?> list) {
            return list.stream().map(element -> array(element, hasZone)).toArray();
        }
        OffsetDateTime time = Times.withOffset(value);
        return time == null ? value : Times.forColumn(time, hasZone);
    }

    @Override
    boolean isAboutARow(SQLException failure) {
        return super.isAboutARow(failure) || failure.getErrorCode() == TRIGGER_FAILED;
    }

    @Override
    boolean isAboutAStatement(SQLException failure) {
        return super.isAboutAStatement(failure) || hasState(failure, ABOUT_A_STATEMENT);
    }
}
