package dev.penstock.tset;

/** A worker that does what a test has just told it to. */
final class Scripted implements Worker {
    private static volatile Worker script;

    static WorkerJob.Builder job(Worker body) {
        script = body;
        return WorkerJob.newBuilder().setJobName("scripted").setWorkerClass(Scripted.class);
    }

    @Override
    public void execute(WorkerEnvironment environment) throws Exception {
        script.execute(environment);
    }
}
