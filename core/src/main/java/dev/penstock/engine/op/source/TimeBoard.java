package dev.penstock.engine.op.source;

import dev.penstock.job.JobMetrics.SplitTime;
import dev.penstock.operator.Operator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Where the source tasks of one execution post how far event time has come, so that a split which runs ahead can pause and
 * the metrics can name the split that holds time back. Any thread may use it.
 */
public final class TimeBoard {
    private final List<Post> posts = new CopyOnWriteArrayList<>();

    private final int members;
    private final Map<Integer, List<Standing>> otherMembers = new ConcurrentHashMap<>();

    /** Where the slowest split with a backlog is, and when an item was last read, for one task of a group. */
    public record Standing(int group, long slowestBacklogMillis, long lastActiveMillis) {}

    /** Creates the board of one of the members that run a job. */
    public TimeBoard(int members) {
        this.members = members;
    }

    /** What this member's tasks have posted, for the other members. */
    public List<Standing> standings() {
        return posts.stream()
                .map(post -> new Standing(post.group, post.slowestBacklogMillis, post.lastActiveMillis))
                .toList();
    }

    /** Takes the latest standings of another member. */
    public void hear(int member, List<Standing> standings) {
        otherMembers.put(member, standings);
    }

    /** Adds the post of a task. Tasks of one group keep pace with each other. */
    public Post newPost(int group) {
        Post post = new Post(group);
        posts.add(post);
        return post;
    }

    /** The split with the lowest watermark among those that are not idle. */
    public @Nullable SplitTime slowestSplit() {
        SplitTime slowest = null;
        for (Post post : posts) {
            SplitTime split = post.slowest;
            if (split != null && (slowest == null || split.watermarkMillis() < slowest.watermarkMillis())) {
                slowest = split;
            }
        }
        return slowest;
    }

    /** What one task has posted. */
    public final class Post {
        private final int group;
        private volatile @Nullable SplitTime slowest;
        private volatile long slowestBacklogMillis = Long.MAX_VALUE;

        private volatile long lastActiveMillis = Long.MIN_VALUE;

        private final AtomicLong itemsRead = new AtomicLong();

        private Post(int group) {
            this.group = group;
        }

        /** Posts the task's splits. One that is caught up is not waited for: pausing others would not make it faster. */
        void update(String stage, TaskSplits splits, long lastItemMillis) {
            EventClock clock = splits.clocks.get(0);
            OpenSplit slowestSplit = splits.waiting.peek();
            long backlogMillis = Long.MAX_VALUE;
            for (OpenSplit split : splits.open) {
                long watermarkMillis = clock.watermarkOf(split);
                if (!split.idle && (slowestSplit == null || watermarkMillis < clock.watermarkOf(slowestSplit))) {
                    slowestSplit = split;
                }
                if (split.caughtUpSinceMillis == Operator.NO_TIME) {
                    backlogMillis = Math.min(backlogMillis, watermarkMillis);
                }
            }
            slowestBacklogMillis = backlogMillis;
            lastActiveMillis = slowestSplit == null ? lastItemMillis : Long.MAX_VALUE;
            slowest = slowestSplit == null
                    ? null
                    : new SplitTime(stage, slowestSplit.split.id(), clock.watermarkOf(slowestSplit));
        }

        /** Says that the task will read no more, so that none waits for its unread splits. */
        void withdraw(long lastItemMillis) {
            slowest = null;
            slowestBacklogMillis = Long.MAX_VALUE;
            lastActiveMillis = lastItemMillis;
        }

        /** How long ago the group read its last item; 0 unless all its splits are idle. */
        long silenceMillis(long nowMillis) {
            long lastMillis = lastActiveMillis;
            for (Post post : posts) {
                lastMillis = post.group == group ? Math.max(lastMillis, post.lastActiveMillis) : lastMillis;
            }
            for (List<Standing> standings : otherMembers.values()) {
                for (Standing other : standings) {
                    lastMillis = other.group == group ? Math.max(lastMillis, other.lastActiveMillis) : lastMillis;
                }
            }
            return otherMembers.size() == members - 1 && lastMillis < nowMillis ? nowMillis - lastMillis : 0;
        }

        void count(int items) {
            itemsRead.addAndGet(items);
        }

        /** How many items the group's tasks on this member have read. */
        long itemsOfGroup() {
            long items = 0;
            for (Post post : posts) {
                items += post.group == group ? post.itemsRead.get() : 0;
            }
            return items;
        }

        /** The least watermark among the group's splits that have a backlog. */
        long slowestBacklogOfGroup() {
            long millis = Long.MAX_VALUE;
            for (Post post : posts) {
                millis = post.group == group ? Math.min(millis, post.slowestBacklogMillis) : millis;
            }
            for (List<Standing> standings : otherMembers.values()) {
                for (Standing other : standings) {
                    millis = other.group == group ? Math.min(millis, other.slowestBacklogMillis) : millis;
                }
            }
            return millis;
        }
    }
}
