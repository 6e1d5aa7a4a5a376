package dev.penstock.micrometer;

import static java.util.Objects.requireNonNull;

import dev.penstock.job.Measurement;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tag;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Keeps a meter in one registry for each measurement. One thread at a time may use it. */
final class Meters {
    private record Key(String name, Map<String, String> labels) {}

    /** A meter, and the value that the registry's threads read through it. */
    private final class Shown {
        final Meter meter;
        volatile double value;

        Shown(Measurement first) {
            String name = "penstock." + first.name().replace('_', '.');
            List<Tag> tags = first.labels().entrySet().stream()
                    .map(label -> Tag.of(label.getKey(), label.getValue()))
                    .toList();
            value = first.value();
            meter = first.isCounter()
                    ? FunctionCounter.builder(name, this, self -> self.value)
                            .tags(tags)
                            .register(registry)
                    : Gauge.builder(name, this, self -> self.value).tags(tags).register(registry);
        }
    }

    private final MeterRegistry registry;
    private final Map<Key, Shown> shown = new HashMap<>();

    Meters(MeterRegistry registry) {
        this.registry = registry;
    }

    /** Shows these, and no others. */
    void show(List<Measurement> measurements) {
        Set<Key> gone = new HashSet<>(shown.keySet());
        for (Measurement measurement : measurements) {
            Key key = new Key(measurement.name(), measurement.labels());
            gone.remove(key);
            Shown old = shown.get(key);
            if (old != null && measurement.isCounter() && measurement.value() < old.value) {
                // A new job has taken the name. A registry that reports differences would report a negative count.
                remove(key);
            }
            shown.computeIfAbsent(key, absent -> new Shown(measurement)).value = measurement.value();
        }
        gone.forEach(this::remove);
    }

    /** Makes each gauge NaN, so that an old status does not pass for the current one. */
    void showUnknown() {
        shown.values().stream().filter(each -> each.meter instanceof Gauge).forEach(each -> each.value = Double.NaN);
    }

    private void remove(Key key) {
        registry.remove(requireNonNull(shown.remove(key)).meter);
    }
}
