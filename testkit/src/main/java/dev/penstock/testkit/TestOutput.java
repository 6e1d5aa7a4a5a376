package dev.penstock.testkit;

import dev.penstock.operator.Operator;
import dev.penstock.operator.OperatorContext;
import dev.penstock.operator.Receiver;
import dev.penstock.pipeline.Stage;
import java.util.ArrayList;
import java.util.List;

/** What a stage has emitted, across restores. The results of one key are in order; between keys, the seed decides. */
public final class TestOutput<T> {
    private final TestDriver driver;
    private final List<Timestamped<T>> events = new ArrayList<>();
    private int taken;
    private long watermarkMillis = Operator.NO_TIME;

    TestOutput(TestDriver driver, Stage<T> stage) {
        this.driver = driver;
        stage.map(new Recorder()).setParallelism(1);
    }

    /** All items so far. */
    public List<T> items() {
        return timestamped().stream().map(Timestamped::item).toList();
    }

    /** All items so far, with their timestamps. */
    public List<Timestamped<T>> timestamped() {
        driver.run();
        return List.copyOf(events);
    }

    /** The items since the last call of this method. */
    public List<T> take() {
        driver.run();
        List<Timestamped<T>> fresh = events.subList(taken, events.size());
        taken = events.size();
        return fresh.stream().map(Timestamped::item).toList();
    }

    /** How far event time has come behind the stage; {@link Long#MIN_VALUE} before the first watermark. */
    public long watermark() {
        driver.run();
        return watermarkMillis;
    }

    private final class Recorder implements DriverStep, Operator, Receiver {
        @Override
        public String kind() {
            return "output";
        }

        @Override
        public boolean isTerminal() {
            return true;
        }

        @Override
        public Operator createOperator(OperatorContext context) {
            return this;
        }

        @Override
        @SuppressWarnings("unchecked")
        public void item(Object item, long timestamp) {
            events.add(new Timestamped<>((T) item, timestamp == EARLY ? NO_TIME : timestamp));
        }

        @Override
        public void watermark(long millis) {
            watermarkMillis = Math.max(watermarkMillis, millis);
        }
    }
}
