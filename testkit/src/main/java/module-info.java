/** Runs jobs and processors in tests, with no threads and no sleeps. */
open module dev.penstock.testkit {
    requires transitive dev.penstock.core;
    requires static org.jspecify;

    exports dev.penstock.testkit;
}
