package dev.penstock.engine.op.sort;

import dev.penstock.operator.FaultyJobException;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * Watches sorted output for signs that the comparator is no order, which a sort itself seldom notices. An item must not
 * come before its predecessor, the item checked last or the first of all, whichever way round they are compared.
 */
final class OrderCheck {
    private static final int ALWAYS_CHECKED_ITEMS = 4096;
    private static final int LATER_GAP = 61;
    private static final String REMEDY =
            " Build it from Comparators or Long.compare; subtracting can overflow, and < and >" + " do not order NaN.";

    private final Comparator<Object> order;
    private @Nullable Object first;
    private @Nullable Object checked;
    private @Nullable Object previous;
    private int checks;
    private int untilCheck = 1;

    OrderCheck(Comparator<Object> order) {
        this.order = order;
    }

    /** The error for what a comparator, or the JDK's sort on its behalf, has thrown. */
    static FaultyJobException failure(Exception cause) {
        boolean inconsistent = cause instanceof IllegalArgumentException
                && String.valueOf(cause.getMessage()).contains("general contract");
        return new FaultyJobException(
                inconsistent ? "Its comparator is inconsistent." + REMEDY : "Its comparator threw " + cause, cause);
    }

    void next(Object item) {
        if (--untilCheck <= 1) {
            if (untilCheck == 0) {
                check(item);
            }
            previous = item;
        }
    }

    private void check(Object item) {
        requireInOrder(previous, item);
        requireInOrder(checked, item);
        requireInOrder(first, item);
        first = first == null ? item : first;
        checked = checks < ALWAYS_CHECKED_ITEMS ? previous : item;
        untilCheck = checks < ALWAYS_CHECKED_ITEMS ? 1 : LATER_GAP;
        checks = Math.min(ALWAYS_CHECKED_ITEMS, checks + 1);
    }

    private void requireInOrder(@Nullable Object earlier, Object later) {
        if (earlier == null) {
            return;
        }
        int forward;
        int backward;
        try {
            forward = Integer.signum(order.compare(earlier, later));
            backward = Integer.signum(order.compare(later, earlier));
        } catch (RuntimeException e) {
            throw failure(e);
        }
        if (forward > 0 || backward != -forward) {
            throw new FaultyJobException(
                    "Its comparator is inconsistent: the sort put " + shorten(earlier) + " before " + shorten(later)
                            + ", but it compares them as " + forward + ", and as " + backward + " the other way round."
                            + REMEDY,
                    null);
        }
    }

    private static String shorten(Object item) {
        return String.format("%.100s", item);
    }
}
