package dev.penstock.tset;

import dev.penstock.job.JobConfig;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** A program that counts words on two workers of 512 MB, and prints what they see. Its argument says how. */
final class WordCounts implements Worker {
    static final int SOURCES = 4;
    static final int WORDS_PER_SOURCE = 50_000;

    public static void main(String[] args) {
        Submitter.submitJob(WorkerJob.newBuilder()
                .setJobName("words")
                .setWorkerClass(WordCounts.class)
                .addComputeResource(1, 512, 2)
                .setConfig(new JobConfig().put("mode", args[0]))
                .build());
    }

    @Override
    public void execute(WorkerEnvironment workers) {
        Object mode = workers.getConfig().get("mode");
        if (mode.equals("stream")) {
            StreamingEnvironment env = TSetEnvironment.initStreaming(workers);
            env.createSource(new Words(), SOURCES)
                    .partition(new HashingPartitioner<>())
                    .sink(new Counter());
            env.run();
            return;
        }
        List<long[]> hoard = new ArrayList<>();
        TSetEnvironment.initBatch(workers)
                .createSource(new Words(), SOURCES)
                .filter(word -> !mode.equals("hoard") || hoard.add(new long[1 << 20]))
                .mapToTuple(word -> new Tuple<>(mode.equals("fail") ? null : word, 1))
                .keyedReduce(Integer::sum)
                .forEach(count -> System.out.println("count " + count.getKey() + " " + count.getValue()));
    }

    static String nextWord(Random random) {
        return "wörd" + random.nextInt(1 + random.nextInt(100));
    }

    /** The count of each word in all sources. */
    static Map<String, Integer> expected() {
        Map<String, Integer> counts = new HashMap<>();
        for (int source = 0; source < SOURCES; source++) {
            Random random = new Random(source);
            for (int i = 0; i < WORDS_PER_SOURCE; i++) {
                counts.merge(nextWord(random), 1, Integer::sum);
            }
        }
        return counts;
    }

    private static final class Words implements SourceFunc<String> {
        private Random random;
        private int count;

        @Override
        public void prepare(TSetContext context) {
            random = new Random(context.getIndex());
            long heap = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getMax();
            System.out.println("worker " + ProcessHandle.current().pid() + " " + (heap >> 20) + " "
                    + Runtime.getRuntime().availableProcessors() + " "
                    + context.getConfig().get("colour"));
        }

        @Override
        public boolean hasNext() {
            return count < WORDS_PER_SOURCE;
        }

        @Override
        public String next() {
            count++;
            return nextWord(random);
        }
    }

    /** A stream has no end to report at, so it reports a word when its count has come to the expected one. */
    private static final class Counter implements SinkFunc<String> {
        private final Map<String, Integer> totals = expected();
        private final Map<String, Integer> counts = new HashMap<>();

        @Override
        public boolean add(String word) {
            int count = counts.merge(word, 1, Integer::sum);
            if (count >= totals.get(word)) {
                System.out.println("count " + word + " " + count);
            }
            return true;
        }
    }
}
