package dev.penstock.planner;

import dev.penstock.engine.op.sink.SinkStep;
import dev.penstock.engine.op.source.SourceStep;
import dev.penstock.engine.op.stateless.StatelessStep;
import dev.penstock.io.Connector;
import dev.penstock.job.JobGraph;
import dev.penstock.operator.Routing;
import dev.penstock.plan.Exchange;
import dev.penstock.plan.Link;
import dev.penstock.plan.Plan;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/** Shows a plan to people. */
public final class PlanText {
    private PlanText() {}

    /** The segments, as they would run on this machine, with their fused stages and the exchanges between them. */
    public static String explain(Plan plan) {
        StringBuilder text = new StringBuilder();
        for (Segment segment : Planner.sketch(plan).segments()) {
            text.append("segment ").append(segment.id() + 1).append(": ").append(segment.parallelism());
            text.append(segment.parallelism() == 1 ? " task" : " tasks");
            text.append(segment.mayBlock() ? ", own threads\n" : "\n");
            explain(segment, 0, "  ", text);
        }
        return text.toString();
    }

    private static void explain(Segment segment, int index, String indent, StringBuilder text) {
        text.append(indent).append(describe(segment.units().get(index))).append('\n');
        for (int child = index + 1; child < segment.units().size(); child++) {
            if (segment.units().get(child).parent() == index) {
                explain(segment, child, indent + "  ", text);
            }
        }
    }

    private static String describe(Unit unit) {
        String prefix = unit.parentPort() == Link.MAIN ? "" : portName(unit.parentPort()) + ": ";
        Exchange exchange = unit.exchange();
        if (exchange != null) {
            return prefix + "-> " + unit.stage().name() + " in segment " + (exchange.toSegment() + 1) + ", "
                    + routingName(exchange.routing());
        }
        if (!unit.step().kind().equals(unit.stage().step().kind())) {
            return prefix + unit.step().kind();
        }
        Connector connector = unit.step() instanceof SourceStep source
                ? source.source()
                : unit.step() instanceof SinkStep sink ? sink.sink() : null;
        String note =
                connector != null ? words(connector.guarantee()) : unit.step().stateSignature();
        return prefix + unit.stage().name() + (note == null ? "" : " (" + note + ")");
    }

    /** The stages and their links in Graphviz's DOT language. */
    public static String toDot(Plan plan) {
        StringBuilder dot = new StringBuilder("digraph job {\n");
        for (PlannedStage stage : Planner.sketch(plan).stages()) {
            dot.append("  n")
                    .append(stage.id())
                    .append(" [label=")
                    .append(quote(stage.name()))
                    .append("];\n");
            for (Link link : stage.node().inputs()) {
                String label = labelOf(link);
                dot.append("  n").append(link.from()).append(" -> n").append(stage.id());
                dot.append(label.isEmpty() ? "" : " [label=" + quote(label) + "]")
                        .append(";\n");
            }
        }
        return dot.append("}\n").toString();
    }

    /** The stages as a job's metrics show them. */
    public static JobGraph toGraph(Topology topology) {
        String[] chains = new String[topology.stages().size()];
        int[] tasks = new int[chains.length];
        for (Segment segment : topology.segments()) {
            BitSet counted = new BitSet();
            for (Unit unit : segment.units()) {
                int id = unit.stage().id();
                boolean isOwn = unit.exchange() == null && !(unit.step() instanceof StatelessStep.DropEarly);
                if (isOwn && !counted.get(id)) {
                    counted.set(id);
                    chains[id] = segment.head().name();
                    tasks[id] += segment.parallelism();
                }
            }
        }
        List<JobGraph.Stage> stages = new ArrayList<>();
        boolean bounded = true;
        boolean checkpointed = false;
        for (PlannedStage stage : topology.stages()) {
            List<JobGraph.Input> inputs = new ArrayList<>();
            for (Link link : stage.node().inputs()) {
                inputs.add(new JobGraph.Input(topology.stages().get(link.from()).name(), labelOf(link)));
            }
            stages.add(new JobGraph.Stage(
                    stage.name(), stage.step().kind(), chains[stage.id()], tasks[stage.id()], List.copyOf(inputs)));
            bounded &= stage.output().bounded();
            checkpointed |= stage.state() != null;
        }
        return new JobGraph(List.copyOf(stages), bounded, checkpointed);
    }

    private static String labelOf(Link link) {
        StringJoiner label = new StringJoiner(", ");
        if (link.port() != Link.MAIN) {
            label.add(portName(link.port()));
        }
        if (link.routing().kind() != Routing.Kind.FORWARD) {
            label.add(routingName(link.routing()));
        }
        return label.toString();
    }

    private static String quote(String text) {
        return '"'
                + text.replace("\\", "\\\\")
                        .replace("\"", "\\\"")
                        .replace("&", "&amp;")
                        .replace("\n", "\\n")
                + '"';
    }

    private static String portName(int port) {
        return port == Link.FAILURES ? "failures" : port == Link.LATE ? "late events" : "output " + port;
    }

    private static String routingName(Routing routing) {
        return words(routing.kind());
    }

    private static String words(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
