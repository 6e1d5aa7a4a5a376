package dev.penstock.dag;

import static dev.penstock.dag.Edge.between;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.Penstock;
import dev.penstock.function.PredicateFn;
import dev.penstock.job.Job;
import dev.penstock.job.JobConfig;
import dev.penstock.job.JobFailedException;
import dev.penstock.job.JobStatus;
import dev.penstock.operator.Flow;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class ProcessorTest {
    private final Penstock engine =
            Penstock.embedded(Graphs.tinyQueues().setThreads(1).setOverflowLimit(1000));
    private final Dag dag = new Dag();

    @AfterEach
    void close() {
        engine.close();
    }

    private static Processor source(PredicateFn<Outbox> complete) {
        return new AbstractProcessor() {
            @Override
            public boolean complete() throws Exception {
                return complete.test(outbox());
            }
        };
    }

    @Test
    void suppliersAreAskedOnceAndEachProcessorIsOpenedAndClosedOnce() {
        List<String> calls = new CopyOnWriteArrayList<>();
        ProcessorSupplier supplier = ProcessorSupplier.of(() -> new Processor() {
            private String name = "";

            @Override
            public void init(Outbox outbox, ProcessorContext context) {
                name = context.vertexName() + context.localIndex() + "/" + context.localParallelism();
                calls.add(name + " got " + context.parameter("colour"));
            }

            @Override
            public void close() {
                calls.add(name + " closed");
            }
        });
        dag.newVertex("v", (member, members) -> count -> {
                    calls.add(count + " for member " + member + " of " + members);
                    return supplier.get(count);
                })
                .localParallelism(2);
        engine.newJob(dag, new JobConfig().put("colour", "red")).join();
        assertThat(calls)
                .containsExactlyInAnyOrder(
                        "2 for member 0 of 1", "v0/2 got red", "v1/2 got red", "v0/2 closed", "v1/2 closed");
    }

    @Test
    void aProcessorThatReturnsWhenFullMayEmitFarMoreThanTheOverflowLimit() {
        ProcessorSupplier many = ProcessorSupplier.of(() -> new AbstractProcessor() {
            @Override
            protected boolean tryProcess(int ordinal, Object item) throws Exception {
                return emitFrom(() ->
                        Traversers.traverseStream(IntStream.range(0, 10_000).boxed()));
            }

            @Override
            public boolean complete() throws Exception {
                return tryProcess(0, "once more");
            }
        });
        assertThat(Graphs.through(engine, many, "a", "b")).hasSize(30_000).endsWith(9998, 9999);
    }

    @Test
    void aFloodFailsWithItsVertexNamed() {
        Vertex flood = dag.newVertex(
                "flood",
                () -> source(outbox -> {
                    while (true) {
                        outbox.add("more");
                    }
                }));
        assertThatThrownBy(() -> Graphs.results(engine, dag, flood))
                .isInstanceOf(JobFailedException.class)
                .hasMessageContainingAll("\"flood\"", "return when the outbox is full");
    }

    /** With the default limit, these items would fill the heap thousands of times over. */
    @Test
    @Tag("long")
    void aFloodOfLargeItemsFailsBeforeTheHeapRunsOut() {
        Vertex flood = dag.newVertex(
                        "flood",
                        () -> source(outbox -> {
                            while (true) {
                                outbox.add(new byte[100_000]);
                            }
                        }))
                .localParallelism(1);
        try (Penstock defaults = Penstock.embedded()) {
            assertThatThrownBy(() -> Graphs.results(defaults, dag, flood))
                    .hasMessageContaining("\"flood\"")
                    .hasCauseInstanceOf(Flow.OverflowException.class);
        }
    }

    @Test
    void aSleepingNonCooperativeProcessorDoesNotDelayOtherJobs() throws InterruptedException {
        CountDownLatch asleep = new CountDownLatch(1);
        dag.newVertex("sleeper", () -> new Processor() {
            @Override
            public boolean isCooperative() {
                return false;
            }

            @Override
            public boolean complete() throws InterruptedException {
                asleep.countDown();
                Thread.sleep(3_600_000);
                return true;
            }
        });
        Job sleeper = engine.newJob(dag);
        asleep.await();
        assertThat(Graphs.through(engine, Processors.map(item -> item), 1, 2)).containsExactly(1, 2);
        assertThat(sleeper.getStatus()).isEqualTo(JobStatus.RUNNING);
    }

    @Test
    void aCallThatDidNothingIsRepeated() {
        ProcessorSupplier hesitant = ProcessorSupplier.of(() -> new AbstractProcessor() {
            private int calls;

            @Override
            protected boolean tryProcess(int ordinal, Object item) {
                return ++calls % 3 == 0;
            }

            @Override
            public boolean complete() {
                if (++calls % 3 == 0) {
                    emit(calls);
                }
                return calls % 3 == 0;
            }
        });
        assertThat(Graphs.through(engine, hesitant, "a", "b")).containsExactly(9);
    }

    @Test
    void aSourceGivesTimestampsAndWatermarks() {
        Vertex source = dag.newVertex(
                "source",
                () -> source(outbox -> {
                    outbox.setTimestamp(7);
                    outbox.add("a");
                    outbox.addWatermark(10);
                    return true;
                }));
        Vertex watch = dag.newVertex("watch", () -> new AbstractProcessor() {
            @Override
            public void process(int ordinal, Inbox inbox) {
                emit(inbox.poll() + "@" + inbox.timestamp());
            }

            @Override
            public boolean processWatermark(long watermarkMillis) {
                emit("wm" + watermarkMillis);
                return true;
            }
        });
        dag.edge(between(source, watch));
        assertThat(Graphs.results(engine, dag, watch)).containsExactly("a@7", "wm10");
    }

    @Test
    void anUnknownOutboundOrdinalFailsByName() {
        dag.newVertex(
                "lost",
                () -> source(outbox -> {
                    outbox.add(2, "a");
                    return true;
                }));
        assertThatThrownBy(() -> engine.newJob(dag).join())
                .hasMessageContainingAll("\"lost\"", "no outbound edge with ordinal 2");
    }
}
