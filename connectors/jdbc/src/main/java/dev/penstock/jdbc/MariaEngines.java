package dev.penstock.jdbc;

import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds a table without transactions among those that a MariaDB statement writes: itself, or through the views, triggers and
 * procedures that its user may see. The server tells only by a warning, after a rollback has left rows behind.
 */
final class MariaEngines {
    private static final String NAME = "(`[^`]++`|\"[^\"]++\"|[\\p{L}\\p{N}_$]++)";
    private static final String TABLE = "(?:" + NAME + "\\s*+\\.\\s*+)?" + NAME;
    private static final Pattern WRITTEN =
            Pattern.compile("(?i)(?<!KEY\\s)\\b(?:INSERT|REPLACE|UPDATE|DELETE|CALL)\\b\\s*+"
                    + "(?:(?:LOW_PRIORITY|HIGH_PRIORITY|DELAYED|QUICK|IGNORE|INTO|FROM)\\b\\s*+)*+" + TABLE);
    private static final Pattern JOINED = Pattern.compile("(?i)(?:\\bJOIN\\b|,)\\s*+" + TABLE);
    private static final Pattern UPDATED_TABLES = Pattern.compile("(?is)(?<!KEY\\s)\\bUPDATE\\b[^;]*?\\bSET\\b");
    private static final Pattern IN_A_VIEW = Pattern.compile("(?i)\\b(?:FROM|JOIN) \\(*+" + TABLE);

    private static final String ENGINE = "SELECT engine FROM information_schema.tables JOIN information_schema.engines"
            + " USING (engine) WHERE table_schema = ? AND table_name = ? AND transactions <> 'YES'";
    private static final String VIEW =
            "SELECT view_definition FROM information_schema.views WHERE table_schema = ? AND table_name = ?";
    private static final String TRIGGERS = "SELECT action_statement FROM information_schema.triggers"
            + " WHERE event_object_schema = ? AND event_object_table = ?";
    private static final String PROCEDURE =
            "SELECT routine_definition FROM information_schema.routines WHERE routine_schema = ? AND routine_name = ?";

    private final Line line;
    private final Pattern notCode;
    private final Set<List<String>> seen = new HashSet<>();

    MariaEngines(Line line) {
        this.line = line;
        this.notCode = Pattern.compile("(?s)'(?:[^'\\\\]++|\\\\.)*+'|(`[^`]*+`)|" + line.dialect.comment());
    }

    void requireTransactions(String statement) throws SQLException {
        visitCode(statement, String.join("", line.texts("SELECT DATABASE()")));
    }

    private void visitCode(String sql, String schema) throws SQLException {
        String code = notCode.matcher(sql).replaceAll(text -> text.group(1) == null ? " " : "$1");
        visitAll(WRITTEN, code, schema);
        for (Matcher tables = UPDATED_TABLES.matcher(code); tables.find(); ) {
            visitAll(JOINED, tables.group(), schema);
        }
    }

    private void visitAll(Pattern names, String code, String schema) throws SQLException {
        for (Matcher name = names.matcher(code); name.find(); ) {
            visit(name.group(1) == null ? schema : Names.unquoted(name.group(1)), Names.unquoted(name.group(2)));
        }
    }

    private void visit(String schema, String name) throws SQLException {
        if (!seen.add(List.of(schema, name))) {
            return;
        }
        List<String> engine = line.texts(ENGINE, schema, name);
        if (!engine.isEmpty()) {
            throw new IllegalArgumentException("The sink cannot write to " + name + " exactly once: its engine, "
                    + engine.get(0) + ", has no transactions. Run ALTER TABLE " + Names.quoted(line, name)
                    + " ENGINE = InnoDB.");
        }
        for (String definition : line.texts(VIEW, schema, name)) {
            visitAll(IN_A_VIEW, definition, schema);
        }
        for (String bodies : List.of(TRIGGERS, PROCEDURE)) {
            for (String body : line.texts(bodies, schema, name)) {
                visitCode(body, schema);
            }
        }
    }
}
