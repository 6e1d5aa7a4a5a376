package dev.penstock.benchmarks.harness;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A contender with its settings and input size decided: a row of the table.
 *
 * @param size the number of input items
 * @param jvmFlags the user's flags for the measured JVM
 */
public record Trial(Workload workload, Contender contender, Set<Setting> settings, long size, List<String> jvmFlags) {
    public Engine engine() {
        return contender.engine();
    }

    public boolean has(Setting setting) {
        return settings.contains(setting);
    }

    public String label() {
        return contender.title()
                + settings.stream().map(setting -> ", " + setting.title()).collect(Collectors.joining());
    }

    /** Takes one sample, and logs it to standard error. */
    public Sample measure() throws Exception {
        Sample sample = contender.measurement().take(this);
        System.err.printf(
                Locale.ROOT,
                "%s on %s: %.3f %s%n",
                workload.name(),
                label(),
                sample.values().get(0),
                workload.metrics().get(0).unit());
        return sample;
    }

    Trial withSize(long newSize) {
        return new Trial(workload, contender, settings, newSize, jvmFlags);
    }
}
