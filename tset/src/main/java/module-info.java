/** Worker jobs and their TSets. */
open module dev.penstock.tset {
    requires transitive dev.penstock.core;
    requires dev.penstock.cluster;
    requires jdk.management;
    requires static org.jspecify;

    exports dev.penstock.tset;
}
