package dev.penstock.engine.job;

import dev.penstock.engine.exchange.Channel;
import dev.penstock.engine.task.TaskListener;
import dev.penstock.job.JobMetrics;
import dev.penstock.operator.Barrier;
import java.util.List;

/** No other members, and so no tasks on them. */
final class NoPeers implements Peers, Tasks {
    @Override
    public int index() {
        return 0;
    }

    @Override
    public int count() {
        return 1;
    }

    @Override
    public Channel channel(long execution, int id, int member, Runnable wake) {
        throw new IllegalArgumentException("There is no member " + member);
    }

    @Override
    public Tasks tasks(Launch launch, int count, TaskListener listener) {
        return this;
    }

    @Override
    public List<JobMetrics> metrics() {
        return List.of();
    }

    @Override
    public void start() {}

    @Override
    public void requestBarrier(Barrier barrier) {}

    @Override
    public void requestCommit(long checkpointId) {}

    @Override
    public void stop() {}
}
