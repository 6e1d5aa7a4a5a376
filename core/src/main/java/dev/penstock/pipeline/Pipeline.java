package dev.penstock.pipeline;

import static java.util.Objects.requireNonNull;

import dev.penstock.engine.op.source.SourceStep;
import dev.penstock.engine.op.stateless.StatelessStep;
import dev.penstock.io.Source;
import dev.penstock.io.StreamSource;
import dev.penstock.operator.Routing;
import dev.penstock.plan.Link;
import dev.penstock.plan.Node;
import dev.penstock.plan.Plan;
import dev.penstock.plan.Step;
import dev.penstock.planner.Limits;
import dev.penstock.planner.PlanText;
import dev.penstock.planner.UnreadResults;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * A job under construction: stages that lead from sources to sinks. Build it on one thread; submit it any number of times.
 *
 * <pre>{@code
 * Pipeline p = Pipeline.create();
 * p.readFrom(Sources.files(Path.of("logs")))
 *  .filter(line -> line.contains("ERROR"))
 *  .writeTo(Sinks.logger());
 * }</pre>
 */
public final class Pipeline {
    private final List<Draft> drafts = new ArrayList<>();

    private Pipeline() {}

    /** Creates an empty pipeline. */
    public static Pipeline create() {
        return new Pipeline();
    }

    /** Reads input that ends. */
    public <T> Stage<T> readFrom(Source<? extends T> source) {
        return stage(new SourceStep(requireNonNull(source)));
    }

    /** Reads endless input. The result asks how its items get their timestamps. */
    public <T> StreamSourceStage<T> readFrom(StreamSource<? extends T> source) {
        return new StreamSourceStage<>(this, requireNonNull(source));
    }

    /** The items of two stages as one stage of a common supertype. */
    public <T> Stage<T> merge(Stage<? extends T> first, Stage<? extends T> second) {
        return stage(
                new StatelessStep.Pass("merge"),
                first.link(this, 0, Routing.FORWARD),
                second.link(this, 0, Routing.FORWARD));
    }

    /** Describes how the pipeline would run on this machine: which stages are fused, and where items change tasks. */
    public String explain() {
        return PlanText.explain(toPlan());
    }

    /** The pipeline's graph in Graphviz's DOT language. */
    public String toDotString() {
        return PlanText.toDot(toPlan());
    }

    /** Internal: the plan that a host runs. */
    public Plan toPlan() {
        BitSet all = new BitSet();
        all.set(0, drafts.size());
        return toPlan(drafts, all);
    }

    /** The plan of the pipeline's sinks and one more, without the stages that lead to none. The pipeline is not changed. */
    Plan toPlanWith(Step sink, Link input) {
        List<Draft> extended = new ArrayList<>(drafts);
        Draft last = new Draft(this, drafts.size(), sink, List.of(input));
        last.setParallelism(1);
        extended.add(last);
        BitSet needed = new BitSet();
        for (int id = extended.size() - 1; id >= 0; id--) {
            Draft draft = extended.get(id);
            if (draft.step.isTerminal() || needed.get(id)) {
                needed.set(id);
                for (Link link : draft.inputs) {
                    needed.set(link.from());
                }
            }
        }
        Plan plan = UnreadResults.dropBefore(toPlan(extended, needed), sink::equals);
        Node endless = Limits.endlessSource(plan.nodes());
        if (endless != null) {
            throw new IllegalArgumentException("collect would never return, because the source \""
                    + endless.step().kind()
                    + "\" never ends. Write to Sinks.list and submit the pipeline with newJob, or add a limit.");
        }
        return plan;
    }

    private static Plan toPlan(List<Draft> drafts, BitSet included) {
        int[] ids = new int[drafts.size()];
        List<Node> nodes = new ArrayList<>();
        for (Draft draft : drafts) {
            if (included.get(draft.id)) {
                ids[draft.id] = nodes.size();
                nodes.add(draft.toNode(ids));
            }
        }
        return new Plan(nodes);
    }

    Draft add(Step step, Link... inputs) {
        Draft draft = new Draft(this, drafts.size(), step, List.of(inputs));
        for (Link input : inputs) {
            draft.maxLeadMillis = Math.min(draft.maxLeadMillis, drafts.get(input.from()).maxLeadMillis);
        }
        drafts.add(draft);
        return draft;
    }

    <T> Stage<T> stage(Step step, Link... inputs) {
        return new Stage<>(add(step, inputs));
    }
}
