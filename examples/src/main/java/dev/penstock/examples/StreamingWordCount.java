package dev.penstock.examples;

import dev.penstock.job.JobConfig;
import dev.penstock.tset.HashingPartitioner;
import dev.penstock.tset.SinkFunc;
import dev.penstock.tset.StreamingEnvironment;
import dev.penstock.tset.Submitter;
import dev.penstock.tset.TSetContext;
import dev.penstock.tset.TSetEnvironment;
import dev.penstock.tset.Worker;
import dev.penstock.tset.WorkerEnvironment;
import dev.penstock.tset.WorkerJob;
import java.util.HashMap;
import java.util.Map;

/** Counts an endless stream of random words in two worker processes, until it is stopped. */
public final class StreamingWordCount implements Worker {
    public static void main(String[] args) {
        Submitter.submitJob(WorkerJob.newBuilder()
                .setJobName("tset-streaming")
                .setWorkerClass(StreamingWordCount.class)
                .addComputeResource(1, 512, 2)
                .setConfig(
                        new JobConfig().put(RandomWords.WORDS, Long.MAX_VALUE).put(RandomWords.MAX_LETTERS, 2))
                .build());
    }

    @Override
    public void execute(WorkerEnvironment workers) {
        StreamingEnvironment env = TSetEnvironment.initStreaming(workers);
        env.createSource(new RandomWords(), 4)
                .partition(new HashingPartitioner<>())
                .sink(new Counter());
        env.run();
    }

    /** All occurrences of a word reach one copy, so its map has that word's whole count. */
    private static final class Counter implements SinkFunc<String> {
        private static final long REPORT_EVERY = 1_000_000;

        private final Map<String, Long> counts = new HashMap<>();
        private long words;
        private int index;

        @Override
        public void prepare(TSetContext context) {
            index = context.getIndex();
        }

        @Override
        public boolean add(String word) {
            long count = counts.merge(word, 1L, Long::sum);
            if (words++ % REPORT_EVERY == 0) {
                System.out.println(
                        "sink " + index + ": \"" + word + "\" is at " + count + " after " + words + " words");
            }
            return true;
        }
    }
}
