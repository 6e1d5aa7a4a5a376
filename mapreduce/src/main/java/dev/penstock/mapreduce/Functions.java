package dev.penstock.mapreduce;

import dev.penstock.function.BiConsumerFn;
import dev.penstock.function.BiFn;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The three functions of a job, in whichever language. */
interface Functions extends Serializable {
    void map(JobContext job, SubTaskList tasks) throws Exception;

    @Nullable
    Object reduce(JobContext job, SubTask task) throws Exception;

    /** Frees what {@link #reduce} has kept for the calling thread. */
    default void workerEnds() {}

    @Nullable
    Object finish(JobContext job, List<@Nullable Object> results) throws Exception;

    /** A job's functions in Java. */
    record InJava<R>(
            BiConsumerFn<JobContext, SubTaskList> mapper,
            BiFn<JobContext, SubTask, ? extends R> reducer,
            BiFn<JobContext, List<R>, ?> finisher)
            implements Functions {
        @Override
        public void map(JobContext job, SubTaskList tasks) throws Exception {
            mapper.accept(job, tasks);
        }

        @Override
        public @Nullable Object reduce(JobContext job, SubTask task) throws Exception {
            return reducer.apply(job, task);
        }

        @Override
        @SuppressWarnings("unchecked")
        public @Nullable Object finish(JobContext job, List<@Nullable Object> results) throws Exception {
            return finisher.apply(job, (List<R>) results);
        }
    }
}
