/** Map-reduce jobs, in Java or as scripts. */
open module dev.penstock.mapreduce {
    requires transitive dev.penstock.core;
    requires org.graalvm.polyglot;
    requires static org.jspecify;

    exports dev.penstock.mapreduce;
}
