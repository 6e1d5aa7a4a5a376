/**
 * Pipelines, graphs, state, checkpoints, text files and the embedded engine.
 *
 * <p>Programs compile against the exported packages alone. Like Penstock's other modules this one is open, because
 * the codec and users' own libraries, such as a JSON mapper, read its values by reflection.
 */
@SuppressWarnings("module") // The modules that it exports to are built after it.
open module dev.penstock.core {
    requires java.sql;
    requires jdk.unsupported;
    requires static org.jspecify;

    exports dev.penstock;
    exports dev.penstock.aggregate;
    exports dev.penstock.codec;
    exports dev.penstock.dag;
    exports dev.penstock.function;
    exports dev.penstock.io;
    exports dev.penstock.job;
    exports dev.penstock.pipeline;
    exports dev.penstock.state;
    exports dev.penstock.window;
    exports dev.penstock.codec.key to
            dev.penstock.testkit,
            dev.penstock.tset;
    exports dev.penstock.engine.checkpoint to
            dev.penstock.cli,
            dev.penstock.cluster,
            dev.penstock.testkit;
    exports dev.penstock.engine.embedded to
            dev.penstock.cluster;
    exports dev.penstock.engine.exchange to
            dev.penstock.cluster;
    exports dev.penstock.engine.job to
            dev.penstock.cluster,
            dev.penstock.testkit;
    exports dev.penstock.engine.op.process to
            dev.penstock.testkit;
    exports dev.penstock.engine.op.sink to
            dev.penstock.cluster;
    exports dev.penstock.engine.op.source to
            dev.penstock.cli,
            dev.penstock.cluster;
    exports dev.penstock.engine.op.stateless to
            dev.penstock.testkit;
    exports dev.penstock.engine.seeded to
            dev.penstock.testkit;
    exports dev.penstock.engine.task to
            dev.penstock.cluster,
            dev.penstock.tset;
    exports dev.penstock.internal to
            dev.penstock.kafka,
            dev.penstock.mapreduce,
            dev.penstock.testkit,
            dev.penstock.tset;
    exports dev.penstock.io.memory to
            dev.penstock.cluster;
    exports dev.penstock.io.text to
            dev.penstock.cli,
            dev.penstock.mapreduce;
    exports dev.penstock.jit to
            dev.penstock.tset;
    exports dev.penstock.operator to
            dev.penstock.cli,
            dev.penstock.cluster,
            dev.penstock.mapreduce,
            dev.penstock.testkit,
            dev.penstock.tset;
    exports dev.penstock.plan to
            dev.penstock.cli,
            dev.penstock.cluster,
            dev.penstock.mapreduce,
            dev.penstock.testkit,
            dev.penstock.tset;
    exports dev.penstock.planner to
            dev.penstock.testkit;
    exports dev.penstock.storage to
            dev.penstock.cli,
            dev.penstock.cluster;

    uses dev.penstock.io.memory.ClusterConnectors;
    uses dev.penstock.plan.Host.Client;
}
