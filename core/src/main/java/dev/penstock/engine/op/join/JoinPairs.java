package dev.penstock.engine.op.join;

import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The results of joining the left and right items of one key, made one at a time so that the operator can pause between
 * them. The right items are iterated once for each left item, and neither side is copied.
 */
public final class JoinPairs {
    /** What becomes of the items of a key that the other side lacks. */
    public enum Kind {
        /** They are dropped. */
        INNER,
        /** Left items are paired with null. */
        LEFT,
        /** The items of either side are paired with null. */
        FULL;

        /** Whether the unmatched items of the left side, or else those of the right, are paired with null. */
        public boolean keepsUnmatched(boolean left) {
            return this == FULL || (this == LEFT && left);
        }

        /** The name of the method that makes such a join. */
        public String method() {
            return this == INNER ? "join" : this == LEFT ? "leftJoin" : "fullJoin";
        }
    }

    private final Kind kind;
    private Iterator<?> lefts = Collections.emptyIterator();
    private Iterable<?> allRights = List.of();
    private Iterator<?> rights = Collections.emptyIterator();
    private @Nullable Object left;
    private @Nullable Object right;

    /** Creates a cursor with no pairs. It can be used for one key after another. */
    public JoinPairs(Kind kind) {
        this.kind = kind;
    }

    /** Starts on the items of a key. Either side may be empty. */
    public void start(Iterable<?> leftItems, Iterable<?> rightItems) {
        lefts = leftItems.iterator();
        allRights = rightItems;
        left = null;
        rights = kind == Kind.FULL && !lefts.hasNext() ? rightItems.iterator() : Collections.emptyIterator();
    }

    /** Moves to the next pair, and says whether there is one. */
    public boolean advance() {
        if (!rights.hasNext()) {
            if (!lefts.hasNext()) {
                return false;
            }
            left = lefts.next();
            rights = allRights.iterator();
            if (!rights.hasNext()) {
                right = null;
                lefts = kind == Kind.INNER ? Collections.emptyIterator() : lefts;
                return kind != Kind.INNER;
            }
        }
        right = rights.next();
        return true;
    }

    /** The pair's left item; null for an unmatched right item. */
    public @Nullable Object left() {
        return left;
    }

    /** The pair's right item; null for an unmatched left item. */
    public @Nullable Object right() {
        return right;
    }
}
