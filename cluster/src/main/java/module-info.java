/** Members, and the clients that submit jobs to them. */
// The modules that it exports to are built after it, and Hazelcast names its module in its manifest.
@SuppressWarnings({"module", "requires-automatic"})
open module dev.penstock.cluster {
    requires transitive dev.penstock.core;
    requires com.hazelcast.core;
    requires java.logging;
    requires java.management;
    requires static org.jspecify;

    exports dev.penstock.cluster;
    exports dev.penstock.cluster.client to
            dev.penstock.cli;
    exports dev.penstock.cluster.control to
            dev.penstock.tset;
    exports dev.penstock.cluster.data to
            dev.penstock.cli;
    exports dev.penstock.cluster.net to
            dev.penstock.cli;
    exports dev.penstock.cluster.wire to
            dev.penstock.tset;

    provides dev.penstock.io.memory.ClusterConnectors with
            dev.penstock.cluster.store.StoreConnectors;
    provides dev.penstock.plan.Host.Client with
            dev.penstock.cluster.client.HostProvider;
}
