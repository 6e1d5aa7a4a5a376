package dev.penstock.engine.store;

import static java.util.Objects.requireNonNull;

import dev.penstock.codec.key.Keys;
import dev.penstock.engine.op.process.Cell;
import dev.penstock.operator.Operator;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Values sorted by time, and those of one time in the order added. It is a treap that changes its nodes in
 * place, except those that it shares with a copy, so a copy takes constant time. All bounds are inclusive.
 */
public final class Timeline {
    private @Nullable Node root;

    /** Its hash is a node's priority: as good as a random one, and the same in every run. */
    private int additions;

    /** Marks the nodes that were made since the last copy. */
    private transient @Nullable Object epoch;

    /** A value at a time. It also knows the latest expiry below it, so that expired subtrees are skipped whole. */
    public static final class Node {
        private final long time;
        private final Object value;
        public final long expiry;
        private final int priority;
        private final transient @Nullable Object epoch;
        private long latestExpiry;
        private @Nullable Node left;
        private @Nullable Node right;

        private Node(long time, Object value, long expiry, int priority, @Nullable Object epoch) {
            this.time = time;
            this.value = value;
            this.expiry = expiry;
            this.latestExpiry = expiry;
            this.priority = priority;
            this.epoch = epoch;
        }

        public long time() {
            return time;
        }

        public Object value() {
            return value;
        }
    }

    /** Walks a range in order. The timeline must not change meanwhile. */
    public static final class Cursor {
        private Node[] path = new Node[4];
        private int depth;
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
                    path = depth < path.length ? path : Arrays.copyOf(path, 3 * depth);
                    path[depth++] = node;
                }
            }
        }

        /** The next node, or null at the end. */
        public @Nullable Node next() {
            while (depth > 0) {
                Node node = path[--depth];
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

    /** The node, or a copy of it if it is shared, with these children. */
    private Node with(Node node, @Nullable Node left, @Nullable Node right) {
        boolean isShared = node.epoch != epoch;
        if (isShared && left == node.left && right == node.right) {
            return node;
        }
        Node own = isShared ? new Node(node.time, node.value, node.expiry, node.priority, epoch) : node;
        own.left = left;
        own.right = right;
        if (own.expiry != Deadline.NEVER) {
            own.latestExpiry = Math.max(own.expiry, Math.max(latestExpiry(left), latestExpiry(right)));
        }
        return own;
    }

    public boolean isEmpty() {
        return root == null;
    }

    /** Adds a value behind those of the same time. */
    public void add(long time, Object value) {
        add(time, value, Deadline.NEVER);
    }

    public void add(long time, Object value, long expiry) {
        root = insert(root, new Node(time, value, expiry, (int) Keys.mix(++additions), epoch));
    }

    private Node insert(@Nullable Node node, Node added) {
        if (node == null) {
            return added;
        }
        if (added.time < node.time) {
            Node left = insert(node.left, added);
            return left.priority > node.priority
                    ? with(left, left.left, with(node, left.right, node.right))
                    : with(node, left, node.right);
        }
        Node right = insert(node.right, added);
        return right.priority > node.priority
                ? with(right, with(node, node.left, right.left), right.right)
                : with(node, node.left, right);
    }

    private @Nullable Node concat(@Nullable Node earlier, @Nullable Node later) {
        if (earlier == null || later == null) {
            return earlier == null ? later : earlier;
        }
        return earlier.priority > later.priority
                ? with(earlier, earlier.left, concat(earlier.right, later))
                : with(later, concat(earlier, later.left), later.right);
    }

    /** Removes the values from one time to another. */
    public void remove(long from, long to) {
        root = without(root, from, to);
    }

    private @Nullable Node without(@Nullable Node node, long from, long to) {
        if (node == null) {
            return null;
        }
        Node left = node.time < from ? node.left : without(node.left, from, to);
        Node right = node.time > to ? node.right : without(node.right, from, to);
        return node.time < from || node.time > to ? with(node, left, right) : concat(left, right);
    }

    /** The first node, if any. */
    public @Nullable Node first() {
        return root == null ? null : leftmost(root);
    }

    /** The node after the first, if any. */
    public @Nullable Node second() {
        Node parent = null;
        Node node = root;
        for (; node != null && node.left != null; node = node.left) {
            parent = node;
        }
        return node == null || node.right == null ? parent : leftmost(node.right);
    }

    private static Node leftmost(Node top) {
        Node node = top;
        while (node.left != null) {
            node = node.left;
        }
        return node;
    }

    /** Removes the first node of a timeline that has one. */
    public void removeFirst() {
        root = withoutFirst(requireNonNull(root));
    }

    private @Nullable Node withoutFirst(Node node) {
        return node.left == null ? node.right : with(node, withoutFirst(node.left), node.right);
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
    public Cursor between(long from, long to, long now) {
        return new Cursor(root, from, to, now);
    }

    /** The values as they are now, for reading only. */
    public Timeline copy() {
        Timeline copy = new Timeline();
        copy.root = root;
        epoch = new Object();
        return copy;
    }

    /** Reads the top two levels into the cache. */
    public long touch() {
        return root == null ? 0 : latestExpiry(root.left) + latestExpiry(root.right);
    }

    public long latestExpiry() {
        return latestExpiry(root);
    }

    /** Removes what has expired. Returns the expiry of a random node that is left, or {@link Cell#NEVER}. */
    public long expire(long reached) {
        root = unexpired(root, reached);
        return root == null ? Deadline.NEVER : root.expiry;
    }

    private @Nullable Node unexpired(@Nullable Node node, long reached) {
        if (node == null || node.latestExpiry <= reached) {
            return null;
        }
        Node left = unexpired(node.left, reached);
        Node right = unexpired(node.right, reached);
        return node.expiry > reached ? with(node, left, right) : concat(left, right);
    }
}
