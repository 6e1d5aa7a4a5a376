package dev.penstock.pipeline;

import static java.util.Objects.requireNonNull;

import dev.penstock.engine.op.source.TimestampStep;
import dev.penstock.engine.op.stateless.StatelessStep;
import dev.penstock.operator.Routing;
import dev.penstock.plan.Link;
import dev.penstock.plan.Node;
import dev.penstock.plan.Step;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A node while its pipeline is being built. */
final class Draft {
    final Pipeline pipeline;
    final int id;
    final List<Link> inputs;
    Step step;

    /** The maximum lead of the sources upstream that have left their timestamps to a later step. */
    long maxLeadMillis = TimestampStep.ANY_LEAD;

    private @Nullable String name;
    private int parallelism;

    Draft(Pipeline pipeline, int id, Step step, List<Link> inputs) {
        this.pipeline = pipeline;
        this.id = id;
        this.step = step;
        this.inputs = new ArrayList<>(inputs);
    }

    void setName(String name) {
        if (name.isBlank()) {
            throw new IllegalArgumentException("A stage's name must not be blank");
        }
        this.name = name;
    }

    void setParallelism(int tasks) {
        parallelism = Node.checkParallelism(tasks);
    }

    /** One of the node's outputs as a stage of its own, which can be named without renaming this one. */
    <T> Stage<T> sideOutput(int port, String kind) {
        return pipeline.stage(new StatelessStep.Pass(kind), new Link(id, port, 0, Routing.FORWARD, 0));
    }

    /** The finished node, where {@code ids} gives the final id of each draft. */
    Node toNode(int[] ids) {
        List<Link> links = new ArrayList<>();
        for (Link link : inputs) {
            links.add(new Link(ids[link.from()], link.port(), link.ordinal(), link.routing(), link.priority()));
        }
        return new Node(step, links, name, parallelism);
    }

    /** Drops the type arguments of a user's function, which the compiler has checked at the front end. */
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    static <F> F untyped(Object function) {
        return (F) requireNonNull(function, "A stage's function must not be null");
    }
}
