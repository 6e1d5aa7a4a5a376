package dev.penstock.dag;

import static dev.penstock.dag.Edge.between;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.penstock.Penstock;
import dev.penstock.io.TestSources;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class BadGraphTest {
    private final Dag dag = new Dag();
    private final Vertex in = Graphs.numbers(dag, "in", 1);
    private final Vertex a = dag.newVertex("a", NoopP::new);

    private void assertRefused(String... parts) {
        try (Penstock engine = Penstock.embedded()) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> engine.newJob(dag))
                    .withMessageContainingAll(parts);
        }
    }

    @Test
    void aCycle() {
        Vertex after = dag.newVertex("after", NoopP::new);
        Vertex b = dag.newVertex("b", NoopP::new);
        Vertex c = dag.newVertex("c", NoopP::new);
        dag.edge(between(in, a)).edge(between(a, b)).edge(between(b, c));
        dag.edge(Edge.from(c).to(a, 1)).edge(Edge.from(c, 1).to(after));
        assertRefused("cycle: \"a\" -> \"b\" -> \"c\" -> \"a\"");
    }

    @Test
    void anEdgeToItself() {
        dag.edge(between(in, a)).edge(Edge.from(a).to(a, 1));
        assertRefused("cycle: \"a\" -> \"a\"");
    }

    @Test
    void aDuplicateName() {
        dag.newVertex("a", NoopP::new);
        assertRefused("Two vertices are named \"a\"");
    }

    @Test
    void aGapInInboundOrdinals() {
        dag.edge(between(in, a)).edge(Edge.from(in, 1).to(a, 2));
        assertRefused("\"a\"", "inbound ordinals [0, 2]");
    }

    @Test
    void anOutboundOrdinalTwice() {
        dag.edge(between(in, a)).edge(Edge.from(in).to(a, 1));
        assertRefused("\"in\"", "outbound ordinals [0, 0]");
    }

    @Test
    void anUnknownVertex() {
        dag.edge(between(in, new Dag().newVertex("stranger", NoopP::new)));
        assertRefused("\"stranger\", which is not a vertex of this Dag");
    }

    @Test
    void theWrongNumberOfProcessors() {
        dag.edge(between(in, a))
                .newVertex("short", count -> List.of(new NoopP()))
                .localParallelism(3);
        assertRefused("\"short\"", "asked for 3 processors and returned 1");
    }

    @Test
    void oneProcessorTwice() {
        dag.edge(between(in, a))
                .newVertex("twins", count -> Collections.nCopies(count, new NoopP()))
                .localParallelism(2);
        assertRefused("\"twins\"", "one processor twice");
    }

    @Test
    void resultsThatGoNowhere() {
        assertRefused("\"in\" has no outbound edge");
    }

    @Test
    void aBuiltInVertexWithoutInput() {
        dag.edge(between(in, a)).newVertex("write", Processors.writeList("out"));
        assertRefused("\"write\" has no inbound edge");
    }

    @Test
    void aFoldOfAnEndlessProcessor() {
        Vertex count = dag.newVertex("count", Processors.countDistinct());
        dag.edge(between(in, a)).edge(Edge.from(count).to(a, 1));
        dag.edge(between(dag.newVertex("feed", NoopP::new).endless(), count));
        assertRefused("\"count\"", "its input never ends");
    }

    @Test
    void anEndlessVertexThatIsNoSource() {
        dag.edge(between(in, a.endless()));
        assertRefused("\"a\" is marked endless()");
    }

    @Test
    void anEndlessEdgeWithPriority() {
        Vertex endless = dag.newVertex("endless", Processors.read(TestSources.itemStream(1)));
        dag.edge(between(in, a)).edge(Edge.from(endless).to(a, 1).priority(-1));
        assertRefused("\"a\"", "input 1 has priority over them and never ends");
    }
}
