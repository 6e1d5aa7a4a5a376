package dev.penstock.engine.state;

import static java.util.Objects.requireNonNull;

import dev.penstock.plan.Operator;
import java.util.ArrayDeque;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * Values sorted by time, and those of one time in the order added. It is a treap whose nodes never change, so a copy takes
 * constant time and a cursor is safe from later changes. All bounds are inclusive.
 */
public final class Timeline {
    private @Nullable Node root;

    /** A value at a time. It also knows the latest expiry below it, so that expired subtrees are skipped whole. */
    public static final class Node {
        private final long time;
        private final Object value;
        final long expiry;
        private final long latestExpiry;
        private final int priority;
        private final @Nullable Node left;
        private final @Nullable Node right;

        private Node(long time, Object value, long expiry, int priority, @Nullable Node left, @Nullable Node right) {
            this.time = time;
            this.value = value;
            this.expiry = expiry;
            this.latestExpiry = Math.max(expiry, Math.max(latestExpiry(left), latestExpiry(right)));
            this.priority = priority;
            this.left = left;
            this.right = right;
        }

        public long time() {
            return time;
        }

        public Object value() {
            return value;
        }

        private Node with(@Nullable Node newLeft, @Nullable Node newRight) {
            return newLeft == left && newRight == right
                    ? this
                    : new Node(time, value, expiry, priority, newLeft, newRight);
        }
    }

    /** Walks a range in order. */
    public static final class Cursor {
        private final ArrayDeque<Node> path = new ArrayDeque<>(0);
        private final long from;
        private final long to;
        private final long now;

        private Cursor(@Nullable Node root, long from, long to, long now) {
            this.from = from;
            this.to = to;
            this.now = now;
            descend(root);
        }

        private void descend(@Nullable Node top) {
            for (Node node = top;
                    node != null && node.latestExpiry > now;
                    node = node.time < from ? node.right : node.left) {
                if (node.time >= from && node.time <= to) {
                    path.push(node);
                }
            }
        }

        /** The next node, or null at the end. */
        public @Nullable Node next() {
            for (Node node; (node = path.poll()) != null; ) {
                descend(node.right);
                if (node.expiry > now) {
                    return node;
                }
            }
            return null;
        }
    }

    private static long latestExpiry(@Nullable Node node) {
        return node == null ? Operator.NO_TIME : node.latestExpiry;
    }

    public boolean isEmpty() {
        return root == null;
    }

    /** Adds a value behind those of the same time. */
    public void add(long time, Object value) {
        add(time, value, Cell.NEVER);
    }

    void add(long time, Object value, long expiry) {
        root = insert(
                root, new Node(time, value, expiry, ThreadLocalRandom.current().nextInt(), null, null));
    }

    private static Node insert(@Nullable Node node, Node added) {
        if (node == null || added.priority > node.priority) {
            return added.with(upTo(node, added.time), after(node, added.time));
        }
        return added.time < node.time
                ? node.with(insert(node.left, added), node.right)
                : node.with(node.left, insert(node.right, added));
    }

    private static @Nullable Node upTo(@Nullable Node node, long time) {
        return node == null
                ? null
                : node.time > time ? upTo(node.left, time) : node.with(node.left, upTo(node.right, time));
    }

    private static @Nullable Node after(@Nullable Node node, long time) {
        return node == null
                ? null
                : node.time <= time ? after(node.right, time) : node.with(after(node.left, time), node.right);
    }

    private static @Nullable Node concat(@Nullable Node earlier, @Nullable Node later) {
        if (earlier == null || later == null) {
            return earlier == null ? later : earlier;
        }
        return earlier.priority > later.priority
                ? earlier.with(earlier.left, concat(earlier.right, later))
                : later.with(concat(earlier, later.left), later.right);
    }

    /** Removes the values from one time to another that is no earlier. */
    public void remove(long from, long to) {
        root = concat(from == Long.MIN_VALUE ? null : upTo(root, from - 1), after(root, to));
    }

    /** The first node, if any. */
    public @Nullable Node first() {
        Node node = root;
        while (node != null && node.left != null) {
            node = node.left;
        }
        return node;
    }

    /** Removes the first node of a timeline that has one. */
    public void removeFirst() {
        root = withoutFirst(requireNonNull(root));
    }

    private static @Nullable Node withoutFirst(Node node) {
        return node.left == null ? node.right : node.with(withoutFirst(node.left), node.right);
    }

    /** The last node at or before a time, if any. */
    public @Nullable Node floor(long time) {
        Node found = null;
        for (Node node = root; node != null; node = node.time <= time ? node.right : node.left) {
            found = node.time <= time ? node : found;
        }
        return found;
    }

    /** The nodes from one time to another. */
    public Cursor between(long from, long to) {
        return between(from, to, Operator.NO_TIME);
    }

    /** All nodes. */
    public Cursor all() {
        return between(Long.MIN_VALUE, Long.MAX_VALUE);
    }

    /** The nodes from one time to another that have not expired by {@code now}. */
    Cursor between(long from, long to, long now) {
        return new Cursor(root, from, to, now);
    }

    Timeline copy() {
        Timeline copy = new Timeline();
        copy.root = root;
        return copy;
    }

    long latestExpiry() {
        return latestExpiry(root);
    }

    /** Removes what has expired. Returns the expiry of a random node that is left, or {@link Cell#NEVER}. */
    long expire(long reached) {
        root = unexpired(root, reached);
        return root == null ? Cell.NEVER : root.expiry;
    }

    private static @Nullable Node unexpired(@Nullable Node node, long reached) {
        if (node == null || node.latestExpiry <= reached) {
            return null;
        }
        Node left = unexpired(node.left, reached);
        Node right = unexpired(node.right, reached);
        return node.expiry > reached ? node.with(left, right) : concat(left, right);
    }
}
