package dev.penstock.planner;

import dev.penstock.codec.StoredNames;
import dev.penstock.codec.key.Keys;
import dev.penstock.function.Fn;
import dev.penstock.internal.Lambdas;
import dev.penstock.plan.Link;
import dev.penstock.plan.Node;
import dev.penstock.plan.StateId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Names the state of each stage. A named stage is known by its name. An unnamed one is known by its kind and by the
 * stateful stages that feed it, so stateless steps can come and go. Twins, which that does not tell apart, are also known
 * by their order and by the steps that lead to each of them: when those change, their state matches nothing and is refused.
 */
final class StateIds {
    private StateIds() {}

    /** The identities of the stateful nodes, by node id. */
    static Map<Integer, StateId> assign(List<Node> nodes, List<String> names) {
        List<String> lineages = lineages(nodes);
        List<String> shapes = shapes(nodes);
        Map<String, List<Integer>> byLineage = new HashMap<>();
        for (int id = 0; id < nodes.size(); id++) {
            if (nodes.get(id).step().stateSignature() != null) {
                byLineage
                        .computeIfAbsent(lineages.get(id), lineage -> new ArrayList<>())
                        .add(id);
            }
        }
        Map<Integer, String> twinMarks = new HashMap<>();
        for (List<Integer> twins : byLineage.values()) {
            if (twins.size() > 1) {
                markTwins(twins, nodes, shapes, twinMarks);
            }
        }
        Map<Integer, StateId> states = new HashMap<>();
        for (int id = 0; id < nodes.size(); id++) {
            String signature = nodes.get(id).step().stateSignature();
            if (signature != null) {
                String identity = lineages.get(id) + twinMarks.getOrDefault(id, "");
                states.put(id, new StateId(identity, names.get(id), signature, keyType(nodes.get(id))));
            }
        }
        return states;
    }

    private static void markTwins(
            List<Integer> twins, List<Node> nodes, List<String> shapes, Map<Integer, String> marks) {
        String name = nodes.get(twins.get(0)).name();
        if (name != null) {
            throw Planner.refusal(
                    name,
                    "shares its name with another stage, and both have state to checkpoint."
                            + " Give each a name of its own.");
        }
        String family = digest(twins.stream().map(shapes::get).toList().toString());
        for (int i = 0; i < twins.size(); i++) {
            marks.put(twins.get(i), "/" + family + "/" + i);
        }
    }

    /** For a stateful node its identity; for a stateless one, the identities that it passes on. */
    private static List<String> lineages(List<Node> nodes) {
        List<String> lineages = new ArrayList<>();
        for (Node node : nodes) {
            List<String> upstream = new ArrayList<>();
            for (Link link : node.inputs()) {
                upstream.add((link.ordinal() == 0 ? "" : link.ordinal() + ":") + lineages.get(link.from()));
            }
            Collections.sort(upstream);
            String inherited = upstream.size() == 1 ? upstream.get(0) : digest(upstream.toString());
            if (node.step().stateSignature() == null) {
                lineages.add(inherited);
            } else {
                lineages.add(
                        node.name() != null
                                ? "name:" + node.name()
                                : node.step().kind() + "@" + digest(inherited));
            }
        }
        return lineages;
    }

    /** For each node, a digest of every step that leads to it. */
    private static List<String> shapes(List<Node> nodes) {
        List<String> shapes = new ArrayList<>();
        for (Node node : nodes) {
            StringBuilder shape = new StringBuilder(
                    node.name() != null ? node.name() : node.step().kind());
            for (Link link : node.inputs()) {
                shape.append(' ').append(link.port()).append(':').append(shapes.get(link.from()));
            }
            shapes.add(digest(shape.toString()));
        }
        return shapes;
    }

    private static String digest(String text) {
        return Long.toHexString(Keys.hash(text));
    }

    private static @Nullable String keyType(Node node) {
        Fn<Object, ?> key =
                node.inputs().isEmpty() ? null : node.inputs().get(0).routing().function();
        String className = key == null ? null : Lambdas.returnType(key);
        return key == null || className == null
                ? null
                : StoredNames.of(className, key.getClass().getClassLoader());
    }
}
