package dev.penstock.operator;

import static java.util.Objects.requireNonNull;

import dev.penstock.function.Fn;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * How the items on a link find their task.
 *
 * @param function gives an item's key for {@link Kind#BY_KEY} and {@link Kind#SAME_KEY}, and is null otherwise
 * @param chooser picks an item's task for {@link Kind#CUSTOM}, and is null otherwise
 * @param local whether a sender routes among the tasks of its own member, as if there were no others
 */
public record Routing(
        Kind kind,
        @Nullable Fn<Object, ?> function,
        @Nullable Chooser chooser,
        boolean local) implements Serializable {
    public static final Routing FORWARD = new Routing(Kind.FORWARD, null, null);
    public static final Routing ISOLATED = new Routing(Kind.ISOLATED, null, null);
    public static final Routing ROUND_ROBIN = new Routing(Kind.ROUND_ROBIN, null, null);
    public static final Routing BROADCAST = new Routing(Kind.BROADCAST, null, null);
    public static final Routing TO_ONE = new Routing(Kind.TO_ONE, null, null);

    private Routing(Kind kind, @Nullable Fn<Object, ?> function, @Nullable Chooser chooser) {
        this(kind, function, chooser, false);
    }

    /** This routing, within each member. */
    public Routing onMember() {
        return new Routing(kind, function, chooser, true);
    }

    /** Sends each item to the owner of its key's group. */
    @SuppressWarnings("unchecked")
    public static Routing byKey(Fn<?, ?> key) {
        return new Routing(Kind.BY_KEY, (Fn<Object, ?>) requireNonNull(key), null);
    }

    /** Sends each item to the task that a function picks. */
    public static Routing custom(Chooser chooser) {
        return new Routing(Kind.CUSTOM, null, chooser);
    }

    /** Whether a sender has a queue to a receiver. Pointwise kinds give every task on either side at least one. */
    public boolean connects(int sender, int senders, int receiver, int receivers) {
        if (kind != Kind.FORWARD && kind != Kind.ISOLATED && kind != Kind.SAME_KEY) {
            return true;
        }
        return receivers >= senders ? receiver % senders == sender : sender % receivers == receiver;
    }

    /** As {@link #connects(int, int, int, int)}, on a cluster. Where some member lacks a task, no routing is local. */
    public boolean connects(int sender, int senders, int receiver, int receivers, int members) {
        if (!local || senders < members || receivers < members) {
            return connects(sender, senders, receiver, receivers);
        }
        int member = sender % members;
        return receiver % members == member
                && connects(
                        sender / members,
                        tasksOnMember(member, members, senders),
                        receiver / members,
                        tasksOnMember(member, members, receivers));
    }

    /** How many of a stage's tasks run on one member. */
    public static int tasksOnMember(int member, int members, int tasks) {
        return (tasks - member + members - 1) / members;
    }

    /** The ways to route. */
    public enum Kind {
        /** All items of a sender go to one receiver, in order; the planner fuses the two if it can. */
        FORWARD,
        /** A sender spreads its items over receivers that it shares with as few other senders as possible. */
        ISOLATED,
        ROUND_ROBIN,
        BROADCAST,
        /** Everything goes to task 0. */
        TO_ONE,
        BY_KEY,
        /** By key, between stages of one size, for items that are with their key's owner already. The planner picks it. */
        SAME_KEY,
        CUSTOM
    }

    /** Picks a task from 0 to {@code tasks - 1}. */
    public interface Chooser extends Serializable {
        int choose(Object item, int tasks) throws Exception;
    }
}
