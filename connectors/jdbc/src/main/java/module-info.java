/** Sources and sinks for databases. */
open module dev.penstock.jdbc {
    requires transitive dev.penstock.core;
    requires transitive java.sql;
    requires static org.jspecify;

    exports dev.penstock.jdbc;

    uses java.sql.Driver;
}
