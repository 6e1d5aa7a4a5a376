package dev.penstock.mapreduce;

import dev.penstock.io.ConnectorContext;
import dev.penstock.io.SplitReader;
import dev.penstock.job.Counter;
import dev.penstock.job.CounterScope;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Hands a share of the sub-tasks to the workers, and reports their results. If some fail for good it never finishes, so
 * that they stay in its position.
 */
final class SubTaskReader implements SplitReader<Report> {
    private record Retry(long dueMillis, Attempt attempt) {}

    final Workers workers;
    volatile boolean closed;

    private final SubTaskSource source;
    private final ConnectorContext context;
    private final JobContext job;
    private final int readers;
    private final Map<Integer, SubTask> withoutResult = new LinkedHashMap<>();
    private final Map<Integer, String> failures = new TreeMap<>();
    private final PriorityQueue<Retry> retries = new PriorityQueue<>(Comparator.comparingLong(Retry::dueMillis));
    private final Set<Attempt> running = ConcurrentHashMap.newKeySet();
    private final Queue<Attempt> decided = new ConcurrentLinkedQueue<>();
    private final AtomicInteger undecided = new AtomicInteger();
    private final Runnable hideTitles;
    private boolean drained;

    SubTaskReader(SubTaskSource source, SubTaskSource.Share share, Workers workers, ConnectorContext context) {
        this.source = source;
        this.workers = workers;
        this.context = context;
        this.job = new JobContext(context, source.limits().timeoutMillis());
        this.readers = share.readers();
        Counter.SUBTASKS.add(share.tasks().size());
        this.hideTitles = CounterScope.showSubTasks(() -> running.stream().map(attempt -> attempt.task.title()));
        workers.join();
        for (SubTask task : share.tasks()) {
            withoutResult.put(task.index(), task);
            submit(new Attempt(task, 1, this));
        }
    }

    private void submit(Attempt attempt) {
        undecided.incrementAndGet();
        workers.submit(attempt);
    }

    /** Runs on a worker. */
    @Nullable
    Object work(Attempt attempt) throws Exception {
        running.add(attempt);
        tell(attempt, Progress.Event.STARTED);
        return source.functions().reduce(job, attempt.task);
    }

    /** Any thread may call this. The task polls anyway, so only the last result wakes it. */
    void decided(Attempt attempt) {
        running.remove(attempt);
        decided.add(attempt);
        if (undecided.decrementAndGet() == 0) {
            context.wake();
        }
    }

    @Override
    public boolean hasNext() throws Exception {
        for (Attempt head; (head = decided.peek()) != null; decided.remove()) {
            if (head.error == null) {
                return true;
            }
            retryOrFail(head, head.error);
        }
        running.forEach(attempt -> attempt.enforce(job.timeoutMillis));
        while (!retries.isEmpty()
                && retries.element().dueMillis <= context.clock().millis()) {
            submit(retries.remove().attempt);
        }
        return !drained && withoutResult.size() == failures.size();
    }

    private void retryOrFail(Attempt attempt, Throwable error) throws Exception {
        boolean again = attempt.number <= source.limits().retries();
        if (again) {
            long dueMillis = context.clock().millis() + source.limits().backoffMillisAfter(attempt.number);
            retries.add(new Retry(dueMillis, new Attempt(attempt.task, attempt.number + 1, this)));
        } else {
            String cause = error instanceof ScriptFailure ? error.getMessage() : error + origin(error);
            failures.put(attempt.task.index(), "\"" + attempt.task.title() + "\": " + cause);
        }
        tell(attempt, again ? Progress.Event.RETRYING : Progress.Event.FAILED);
    }

    /** Where the user's code threw: the first frame outside the JDK. */
    private static String origin(Throwable error) {
        return Arrays.stream(error.getStackTrace())
                .filter(frame -> frame.getModuleName() == null)
                .findFirst()
                .filter(frame -> !frame.getClassName().equals(Attempt.class.getName()))
                .map(frame -> ", at " + frame)
                .orElse("");
    }

    @Override
    public Report next() throws Exception {
        Attempt attempt = decided.poll();
        if (attempt == null) {
            drained = true;
            return new Report.Drained(readers, failures);
        }
        withoutResult.remove(attempt.task.index());
        Counter.SUBTASKS_DONE.increment();
        tell(attempt, Progress.Event.DONE);
        return new Report.Done(attempt.task.index(), attempt.result);
    }

    private void tell(Attempt attempt, Progress.Event event) throws Exception {
        source.listener().accept(new Progress(attempt.task.title(), event, attempt.number));
    }

    @Override
    public boolean isFinished() {
        return drained && failures.isEmpty();
    }

    @Override
    public Object position() {
        return new SubTaskSource.Share(readers, new ArrayList<>(withoutResult.values()));
    }

    @Override
    public void close() {
        closed = true;
        hideTitles.run();
        workers.leave();
    }
}
