package dev.penstock.benchmarks.workloads.files;

import dev.penstock.benchmarks.harness.Checksum;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Properties;

/** The same sums in SQL. DuckDB converts only the three columns that the query needs. */
final class GroupByDuckDb {
    private GroupByDuckDb() {}

    static void run(SalesFiles kind, Path directory) throws SQLException {
        Properties offline = new Properties();
        offline.setProperty("autoinstall_known_extensions", "false");
        offline.setProperty("autoload_known_extensions", "false");
        String sql = "SELECT product, sum(quantity * round(price * 100)::BIGINT)::BIGINT FROM "
                + (kind == SalesFiles.CSV ? "read_csv" : "read_ndjson") + "(?) GROUP BY product";
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:", offline);
                PreparedStatement query = connection.prepareStatement(sql)) {
            query.setString(1, directory + "/*");
            try (ResultSet totals = query.executeQuery()) {
                Checksum checksum = Checksum.open();
                while (totals.next()) {
                    checksum.add(GroupBy.fingerprint(totals.getString(1), totals.getLong(2)));
                }
            }
        }
    }
}
