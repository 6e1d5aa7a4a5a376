package dev.penstock.tset;

import static java.util.Objects.requireNonNull;

import dev.penstock.job.JobConfig;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import org.jspecify.annotations.Nullable;

/**
 * A worker class, with its configuration and the processes that it wants. Submit it any number of times.
 *
 * <pre>{@code
 * Submitter.submitJob(WorkerJob.newBuilder()
 *         .setJobName("wordcount")
 *         .setWorkerClass(WordCount.class)
 *         .addComputeResource(1, 512, 2)
 *         .build());
 * }</pre>
 */
public final class WorkerJob {
    final @Nullable ComputeResource resource;
    private final Class<? extends Worker> workerClass;
    private final JobConfig config;

    private WorkerJob(Class<? extends Worker> workerClass, JobConfig config, @Nullable ComputeResource resource) {
        this.workerClass = workerClass;
        this.config = config;
        this.resource = resource;
    }

    /** Starts to describe a job. */
    public static Builder newBuilder() {
        return new Builder();
    }

    /** A copy of the configuration, with the job's name. */
    public JobConfig getConfig() {
        return config.copy();
    }

    Worker newWorker() {
        String refusal = "The worker " + workerClass.getName() + " cannot be built: ";
        try {
            Constructor<? extends Worker> constructor = workerClass.getDeclaredConstructor();
            constructor.trySetAccessible();
            return constructor.newInstance();
        } catch (NoSuchMethodException | InstantiationException | IllegalAccessException e) {
            throw new IllegalArgumentException(
                    refusal + "it must be a concrete class, top-level or static, with a constructor without parameters."
                            + " Pass its settings in the JobConfig.",
                    e);
        } catch (InvocationTargetException | ExceptionInInitializerError e) {
            throw new IllegalArgumentException(refusal + "it threw " + e.getCause(), e.getCause());
        }
    }

    /** Each method changes this builder and returns it. */
    public static final class Builder {
        private @Nullable String name;
        private @Nullable Class<? extends Worker> workerClass;
        private @Nullable ComputeResource resource;
        private JobConfig config = new JobConfig();

        private Builder() {}

        /** Names the job, in place of any name in its configuration. */
        public Builder setJobName(String name) {
            this.name = requireNonNull(name);
            return this;
        }

        /** Sets the class whose {@link Worker#execute} describes the job. */
        public Builder setWorkerClass(Class<? extends Worker> workerClass) {
            this.workerClass = requireNonNull(workerClass);
            return this;
        }

        /** As {@link #setWorkerClass(Class)}, by the name that {@link Class#getName} gives. */
        public Builder setWorkerClass(String className) {
            try {
                Class<?> type =
                        Class.forName(className, false, Thread.currentThread().getContextClassLoader());
                if (!Worker.class.isAssignableFrom(type)) {
                    throw new IllegalArgumentException(className + " does not implement " + Worker.class.getName());
                }
                return setWorkerClass(type.asSubclass(Worker.class));
            } catch (ClassNotFoundException e) {
                throw new IllegalArgumentException(
                        "There is no worker class " + className + " on the class path. Give its name with its package.",
                        e);
            }
        }

        /**
         * Asks for worker processes on this machine. Without any, the job runs in the submitter's.
         *
         * @param cpus how many processors each is sized for, rounded up
         * @param ramMegabytes the heap of each
         */
        public Builder addComputeResource(double cpus, int ramMegabytes, int instances) {
            ComputeResource more = new ComputeResource(cpus, ramMegabytes, instances);
            resource = resource == null ? more : resource.plus(more);
            return this;
        }

        /** Sets the configuration that the worker and its functions see. It is copied by {@link #build}. */
        public Builder setConfig(JobConfig config) {
            this.config = requireNonNull(config);
            return this;
        }

        /** The job as described so far. */
        public WorkerJob build() {
            if (workerClass == null) {
                throw new IllegalStateException("The job has no worker class. Call setWorkerClass.");
            }
            return new WorkerJob(
                    workerClass, name == null ? config.copy() : config.copy().setName(name), resource);
        }
    }
}
