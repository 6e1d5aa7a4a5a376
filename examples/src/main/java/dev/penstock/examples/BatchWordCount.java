package dev.penstock.examples;

import dev.penstock.job.JobConfig;
import dev.penstock.tset.Submitter;
import dev.penstock.tset.TSetEnvironment;
import dev.penstock.tset.Tuple;
import dev.penstock.tset.Worker;
import dev.penstock.tset.WorkerEnvironment;
import dev.penstock.tset.WorkerJob;

/** Counts the random words of four sources in two worker processes, which print the counts. */
public final class BatchWordCount implements Worker {
    public static void main(String[] args) {
        JobConfig config = new JobConfig()
                .put(RandomWords.WORDS, args.length == 0 ? 100_000 : Long.parseLong(args[0]))
                .put(RandomWords.MAX_LETTERS, 2);
        Submitter.submitJob(WorkerJob.newBuilder()
                .setJobName("tset-wordcount")
                .setWorkerClass(BatchWordCount.class)
                .addComputeResource(1, 512, 2)
                .setConfig(config)
                .build());
    }

    @Override
    public void execute(WorkerEnvironment workers) {
        TSetEnvironment.initBatch(workers)
                .createSource(new RandomWords(), 4)
                .setName("words")
                .mapToTuple(word -> new Tuple<>(word, 1L))
                .keyedReduce(Long::sum)
                .forEach(count -> System.out.println(count.getKey() + '\t' + count.getValue()));
    }
}
