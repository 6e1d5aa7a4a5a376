package dev.penstock.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.dag.AbstractProcessor;
import dev.penstock.dag.Inbox;
import dev.penstock.dag.Processor;
import dev.penstock.dag.Snapshot;
import dev.penstock.dag.Traverser;
import dev.penstock.dag.Traversers;
import dev.penstock.function.SupplierFn;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ProcessorHarnessTest {
    private static final List<String> LINES = List.of("a b", "c a", "d");

    private static Traverser<String> words(Object line) {
        return Traversers.traverseArray(((String) line).split(" "));
    }

    private static class Count extends AbstractProcessor {
        final Map<Object, Integer> counts = new HashMap<>();

        @Override
        protected boolean tryProcess(int ordinal, Object item) {
            counts.merge(item, 1, Integer::sum);
            return true;
        }

        @Override
        public boolean complete() throws Exception {
            return emitFrom(() -> Traversers.traverseIterable(counts.entrySet()).map(Object::toString));
        }
    }

    private static final class SavingCount extends Count {
        @Override
        public void save(Snapshot snapshot) {
            counts.forEach(snapshot::putByKey);
        }

        @Override
        public void restore(Object key, Object value) {
            counts.put(key, (Integer) value);
        }
    }

    private static void assertCaught(SupplierFn<Processor> processor, String... parts) {
        assertThatThrownBy(() -> ProcessorHarness.of(processor).input(LINES).run())
                .isInstanceOf(AssertionError.class)
                .hasMessageContainingAll(parts);
    }

    @Test
    void aSoundProcessorPasses() {
        assertThat(ProcessorHarness.of(SavingCount::new)
                        .input(List.of("a", "b", "a"))
                        .inAnyOrder()
                        .run())
                .containsExactlyInAnyOrder("a=2", "b=1");
        assertThat(ProcessorHarness.of(SavingCount::new).input(List.of()).run()).isEmpty();
    }

    @Test
    void stateThatIsNotSavedIsCaught() {
        assertCaught(Count::new, "a restore after every item", "is []");
        assertThat(ProcessorHarness.of(Count::new)
                        .input(LINES)
                        .withoutRestores()
                        .run())
                .hasSize(3);
    }

    @Test
    void outputThatIsLostWhenTheOutboxIsFullIsCaught() {
        assertCaught(
                () -> new AbstractProcessor() {
                    @Override
                    protected boolean tryProcess(int ordinal, Object line) throws Exception {
                        emitFromTraverser(words(line));
                        return true;
                    }
                },
                "full at 1,",
                "is [a, c, d], and otherwise [a, b, c, a, d]");
    }

    @Test
    void outputThatDependsOnTheInboxSizeIsCaught() {
        assertCaught(
                () -> new AbstractProcessor() {
                    @Override
                    public void process(int ordinal, Inbox inbox) {
                        emit(inbox.size());
                        inbox.remove();
                    }
                },
                "inboxes of 1 ",
                "is [1, 1, 1], and otherwise [3, 2, 1]");
    }

    @Test
    void aStallIsCaught() {
        assertCaught(
                () -> new AbstractProcessor() {
                    @Override
                    protected boolean tryProcess(int ordinal, Object line) {
                        return false;
                    }
                },
                "process makes no progress");
    }

    @Test
    void startingOverInEveryCallIsCaught() {
        assertCaught(
                () -> new AbstractProcessor() {
                    @Override
                    protected boolean tryProcess(int ordinal, Object line) throws Exception {
                        return emitFromTraverser(words(line));
                    }
                },
                "full at 1,",
                "starts over");
    }

    @Test
    void aFloodIsCaught() {
        assertCaught(
                () -> new AbstractProcessor() {
                    @Override
                    protected boolean tryProcess(int ordinal, Object line) {
                        Collections.nCopies(10_000, line).forEach(this::emit);
                        return true;
                    }
                },
                "to a full outbox");
    }

    @Test
    void aSourceIsRestoredBetweenItsCalls() {
        ProcessorHarness harness = ProcessorHarness.of(() -> new AbstractProcessor() {
            private int next;

            @Override
            public boolean complete() {
                while (next < 3 && !outbox().isFull()) {
                    emit(next++);
                }
                return next == 3;
            }

            @Override
            public void save(Snapshot snapshot) {
                snapshot.putLocal("next", next);
            }

            @Override
            public void restore(Object key, Object value) {
                next = (Integer) value;
            }
        });
        assertThat(harness.run()).containsExactly(0, 1, 2);
    }

    @Test
    void edgesAndWatermarksComeInTheOrderGiven() {
        ProcessorHarness harness = ProcessorHarness.of(() -> new AbstractProcessor() {
            @Override
            public void process(int ordinal, Inbox inbox) {
                emit(0, ordinal + ":" + inbox.poll() + "@" + inbox.timestamp());
            }

            @Override
            public boolean processWatermark(long watermarkMillis) {
                emit(watermarkMillis);
                return true;
            }

            @Override
            public boolean completeEdge(int ordinal) {
                emit(1, "end " + ordinal);
                return true;
            }
        });
        harness.input(1, List.of(new Timestamped<>("a", 3))).watermark(5).input(List.of(new Timestamped<>("b", 6)));
        assertThat(harness.run(2)).containsExactly(List.of("1:a@3", 5L, "0:b@6"), List.of("end 1", 5L, "end 0"));
    }
}
