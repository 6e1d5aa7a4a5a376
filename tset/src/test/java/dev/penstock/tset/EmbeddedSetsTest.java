package dev.penstock.tset;

class EmbeddedSetsTest extends SetContract {
    @Override
    void submit(WorkerJob job) {
        Submitter.submitJob(job);
    }
}
