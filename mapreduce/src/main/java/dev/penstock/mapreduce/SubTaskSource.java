package dev.penstock.mapreduce;

import dev.penstock.codec.StoredName;
import dev.penstock.function.ConsumerFn;
import dev.penstock.io.ConnectorContext;
import dev.penstock.io.Guarantee;
import dev.penstock.io.Source;
import dev.penstock.io.Split;
import dev.penstock.io.SplitReader;
import dev.penstock.operator.Routing;
import dev.penstock.plan.Node;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Runs {@code map}, and deals the sub-tasks out as splits. A split's position is the sub-tasks that have no result yet, so
 * a restore goes on with exactly those, and never runs {@code map} again.
 */
record SubTaskSource(Functions functions, Limits limits, ConsumerFn<Progress> listener) implements Source<Report> {

    /** The position of one of an execution's {@code readers}. */
    @StoredName("mapreduce.SubTaskSource$Share")
    record Share(int readers, List<SubTask> tasks) {}

    @Override
    public String name() {
        return "subTasks";
    }

    @Override
    public Guarantee guarantee() {
        return Guarantee.EXACTLY_ONCE;
    }

    @Override
    public int maxParallelism() {
        return limits.concurrency() == 0 ? Node.MAX_PARALLELISM : limits.concurrency();
    }

    @Override
    public List<Split> splits(ConnectorContext context) throws Exception {
        SubTaskList list = new SubTaskList(context.codecs());
        functions.map(new JobContext(context, limits.timeoutMillis()), list);
        return deal(list.tasks(), context);
    }

    @Override
    public List<Split> resume(List<Split> saved, ConnectorContext context) {
        List<SubTask> left = saved.stream()
                .flatMap(split -> ((Share) split.position()).tasks.stream())
                .sorted(Comparator.comparingInt(SubTask::index))
                .toList();
        return deal(left, context);
    }

    private static List<Split> deal(List<SubTask> tasks, ConnectorContext context) {
        int readers = Math.min(context.parallelism(), tasks.size());
        List<Split> splits = new ArrayList<>();
        for (int reader = 0; reader < readers; reader++) {
            List<SubTask> own = new ArrayList<>();
            for (int i = reader; i < tasks.size(); i += readers) {
                own.add(tasks.get(i));
            }
            splits.add(new Split(Integer.toString(reader), new Share(readers, own)));
        }
        return splits;
    }

    @Override
    public SplitReader<Report> open(Split split, ConnectorContext context) {
        int members = context.members();
        int threads = limits.concurrency() == 0
                ? Routing.tasksOnMember(context.index() % members, members, context.parallelism())
                : limits.concurrency() / Math.min(members, context.parallelism());
        return new SubTaskReader(
                this,
                (Share) split.position(),
                context.shared(Workers.class, () -> new Workers(threads, functions::workerEnds)),
                context);
    }
}
