package dev.penstock.benchmarks.harness;

/** What a job runs on. */
public enum Engine {
    PENSTOCK("Penstock"),
    JET("Jet"),
    FLINK("Flink"),
    LOOPS("Plain loops");

    private final String title;

    Engine(String title) {
        this.title = title;
    }

    public String title() {
        return title;
    }
}
