package dev.penstock.benchmarks.harness;

import java.util.Set;

/**
 * One engine's version of a workload.
 *
 * @param best the settings with which it was found to do best; {@code --tune} tries all others on their axes
 */
public record Contender(Engine engine, String title, Role role, Measurement measurement, Set<Setting> best) {
    /** The part that a contender plays in the table. */
    public enum Role {
        /** The one whose ratios are reported. */
        SUBJECT,
        /** The target is set against the best of these. */
        RIVAL,
        /** Reported beside, with no target. */
        REFERENCE,
        /** Only produces the input, so it has no result to compare. */
        INPUT
    }

    /** A contender in its engine's usual role. */
    public static Contender of(Engine engine, Measurement measurement, Setting... best) {
        Role role = switch (engine) {
            case PENSTOCK -> Role.SUBJECT;
            case JET, FLINK -> Role.RIVAL;
            case LOOPS -> Role.REFERENCE;
        };
        return new Contender(engine, engine.title(), role, measurement, Setting.setOf(best));
    }

    /** A job whose {@link Throughput} is measured. */
    public static Contender timed(Engine engine, Throughput.Job job, Setting... best) {
        return of(engine, new Throughput(trial -> {}, job), best);
    }

    /** A job that only produces a workload's input, to show how much of the time that takes. */
    public static Contender input(Throughput.Job job) {
        return timed(Engine.LOOPS, job).as("Input alone", Role.INPUT);
    }

    public Contender as(String newTitle, Role newRole) {
        return new Contender(engine, newTitle, newRole, measurement, best);
    }
}
