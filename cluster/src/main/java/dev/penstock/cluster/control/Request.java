package dev.penstock.cluster.control;

import dev.penstock.cluster.data.JobRecord;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** Something that a client asks of the oldest member. Each may be asked again if the answer was lost. */
public sealed interface Request<R> {
    /** Answers, on the member. */
    R answer(Registry registry) throws IOException, InterruptedException;

    /** The members and what they have on their class path. */
    record Members() implements Request<MemberList> {
        @Override
        public MemberList answer(Registry registry) throws IOException {
            return registry.members();
        }
    }

    /**
     * The members of a cluster.
     *
     * @param addresses oldest first
     *
     * @param classPath the {@linkplain ClassPath#identify identities} of the entries of the oldest member's class path
     */
    record MemberList(List<String> addresses, Set<String> classPath) {}

    /** Stores a piece of a job's code. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Upload(String id, int part, long offset, byte[] bytes) implements Request<Boolean> {
        @Override
        public Boolean answer(Registry registry) throws IOException {
            registry.files().write(id, part, offset, bytes);
            return true;
        }
    }

    /** Starts a job whose code is uploaded. The answer is a warning for the submitter, or empty. */
    record Submit(JobRecord.Submission submission) implements Request<String> {
        @Override
        public String answer(Registry registry) throws IOException, InterruptedException {
            return registry.submit(submission);
        }
    }

    /** All jobs, oldest first. */
    record Jobs() implements Request<List<JobRecord>> {
        @Override
        public List<JobRecord> answer(Registry registry) throws IOException {
            return registry.jobs();
        }
    }

    /** One job. */
    record Describe(String id) implements Request<JobRecord> {
        @Override
        public JobRecord answer(Registry registry) throws IOException {
            return registry.describe(id);
        }
    }

    /** Cancels, suspends, resumes or restarts a job. */
    record Control(String id, Command command) implements Request<Boolean> {
        @Override
        public Boolean answer(Registry registry) throws IOException, InterruptedException {
            switch (command) {
                case CANCEL -> registry.cancel(id);
                case SUSPEND -> registry.suspend(id);
                case RESUME -> registry.resume(id);
                case RESTART -> {
                    registry.suspend(id);
                    registry.resume(id);
                }
            }
            return true;
        }
    }

    /** What can be done to a job. */
    enum Command {
        CANCEL,
        SUSPEND,
        RESUME,
        RESTART
    }

    /** Copies a job's checkpoint to a directory, as the member sees it. */
    record Export(String id, String directory) implements Request<Boolean> {
        @Override
        public Boolean answer(Registry registry) throws IOException, InterruptedException {
            registry.export(id, Path.of(directory));
            return true;
        }
    }
}
