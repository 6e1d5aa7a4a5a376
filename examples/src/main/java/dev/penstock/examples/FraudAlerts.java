package dev.penstock.examples;

import dev.penstock.Penstock;
import dev.penstock.io.Sinks;
import dev.penstock.io.Sources;
import dev.penstock.pipeline.Pipeline;
import dev.penstock.pipeline.Stage;
import dev.penstock.state.KeyedContext;
import dev.penstock.state.KeyedProcessor;
import dev.penstock.state.OrderedListState;
import dev.penstock.state.StateSpec;
import dev.penstock.state.StateSpecs;
import dev.penstock.state.TimestampedValue;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;

/**
 * Raises an alert when a card makes a tiny payment, as a thief does to try it out, and a large one within the next minute.
 * Payments arrive out of order, so a large one is judged by a timer, when all that came before it are known.
 */
public final class FraudAlerts {
    private static final long TINY_CENTS = 100;
    private static final long LARGE_CENTS = 50_000;
    private static final long WITHIN_MILLIS = 60_000;

    record Payment(String card, long cents, long time) {}

    record Alert(Payment trial, Payment large) {}

    private static final class Detector implements KeyedProcessor<String, Payment, Alert> {
        private static final StateSpec<OrderedListState<Payment>> TRIALS =
                StateSpecs.orderedList("trials", Duration.ofMillis(WITHIN_MILLIS + 1));
        private static final StateSpec<OrderedListState<Payment>> UNJUDGED = StateSpecs.orderedList("unjudged");

        @Override
        public void process(Payment payment, KeyedContext<String, Alert> context) {
            if (payment.cents() <= TINY_CENTS) {
                context.state(TRIALS).add(payment.time(), payment);
            } else if (payment.cents() >= LARGE_CENTS) {
                context.state(UNJUDGED).add(payment.time(), payment);
                context.setTimer(payment.time());
            }
        }

        @Override
        public void onTimer(long time, KeyedContext<String, Alert> context) {
            Iterator<TimestampedValue<Payment>> trials =
                    context.state(TRIALS).readRange(time - WITHIN_MILLIS, time).iterator();
            OrderedListState<Payment> unjudged = context.state(UNJUDGED);
            if (trials.hasNext()) {
                Payment trial = trials.next().value();
                unjudged.readRange(time, time + 1).forEach(large -> context.emit(new Alert(trial, large.value())));
            }
            unjudged.clearRange(time, time + 1);
        }
    }

    private FraudAlerts() {}

    public static void main(String[] args) {
        Pipeline pipeline = Pipeline.create();
        pipeline.readFrom(Sources.items(List.of(
                        new Payment("card-1", 50, 0),
                        new Payment("card-2", 89_900, 25_000),
                        new Payment("card-2", 99, 20_000),
                        new Payment("card-1", 120_000, 300_000))))
                .addTimestamps(Payment::time, Duration.ofSeconds(10))
                .apply(FraudAlerts::alerts)
                .writeTo(Sinks.logger());
        try (Penstock engine = Penstock.bootstrap()) {
            engine.newJob(pipeline).join();
        }
    }

    static Stage<Alert> alerts(Stage<Payment> payments) {
        return payments.groupingKey(Payment::card).process(new Detector()).setName("detector");
    }
}
