package dev.penstock.examples;

import static dev.penstock.dag.Edge.between;
import static dev.penstock.dag.Traversers.traverseIterable;

import dev.penstock.Penstock;
import dev.penstock.aggregate.Aggregates;
import dev.penstock.dag.AbstractProcessor;
import dev.penstock.dag.Dag;
import dev.penstock.dag.Edge;
import dev.penstock.dag.Processors;
import dev.penstock.dag.Snapshot;
import dev.penstock.dag.Vertex;
import dev.penstock.function.Fn;
import dev.penstock.io.Sources;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Builds a TF-IDF index of a few documents and prints it. Two broadcast edges have priority: every tokenizer knows all stop
 * words before its first document, and every scorer knows the number of documents before its first word.
 */
public final class TfIdf {
    private static final List<String> STOP_WORDS = List.of("a", "and", "the", "to");
    private static final List<Document> DOCUMENTS = List.of(
            new Document("dam", "The dam holds the water, and the water waits."),
            new Document("pipe", "A penstock carries the water to the turbine."),
            new Document("plant", "The turbine turns a generator."));

    private TfIdf() {}

    record Document(String name, String text) {}

    record Occurrence(String word, String document) {}

    public static void main(String[] args) {
        try (Penstock engine = Penstock.bootstrap()) {
            index(engine, DOCUMENTS, STOP_WORDS).forEach((word, scores) -> {
                System.out.print(word);
                scores.forEach((document, score) -> System.out.printf(Locale.ROOT, "\t%s %.2f", document, score));
                System.out.println();
            });
        }
    }

    /** The score of each word in each document that has it: its count there, times the log of how rare it is. */
    static Map<String, Map<String, Double>> index(Penstock engine, List<Document> documents, List<String> stopWords) {
        Fn<Occurrence, String> word = Occurrence::word;

        Dag dag = new Dag();
        Vertex read = dag.newVertex("documents", Processors.read(Sources.items(documents)));
        Vertex stop = dag.newVertex("stop words", Processors.read(Sources.items(stopWords)));
        Vertex total = dag.newVertex("total", Processors.accumulate(() -> 0L, (n, document) -> n + 1));
        Vertex tokenize = dag.newVertex("tokenize", Tokenize::new);
        Vertex count = dag.newVertex(
                "count",
                Processors.groupAndAggregate(word, Aggregates.groupingBy(Occurrence::document, Aggregates.counting())));
        Vertex score = dag.newVertex("score", Score::new);
        Vertex write = dag.newVertex("write", Processors.writeMap("index"));
        dag.edge(between(read, tokenize))
                .edge(Edge.from(stop).to(tokenize, 1).broadcast().priority(-1))
                .edge(between(tokenize, count).partitioned(word))
                .edge(between(count, score))
                .edge(Edge.from(read, 1).to(total))
                .edge(Edge.from(total).to(score, 1).broadcast().priority(-1))
                .edge(between(score, write));

        engine.getMap("index").clear();
        engine.newJob(dag).join();
        return new TreeMap<>(engine.getMap("index"));
    }

    /** Takes stop words at ordinal 1, and then turns each document into the occurrences of its other words. */
    static final class Tokenize extends AbstractProcessor {
        private final Set<Object> stopWords = new HashSet<>();

        @Override
        protected boolean tryProcess(int ordinal, Object item) throws Exception {
            if (ordinal == 1) {
                stopWords.add(item);
                return true;
            }
            Document document = (Document) item;
            return emitFrom(() -> traverseIterable(Words.of(document.text))
                    .filter(word -> !stopWords.contains(word))
                    .map(word -> new Occurrence(word, document.name)));
        }

        @Override
        public void save(Snapshot snapshot) {
            snapshot.putForAll("stop words", stopWords);
        }

        @Override
        public void restore(Object key, Object words) {
            stopWords.addAll((Set<?>) words);
        }
    }

    /** Adds up the counts of documents at ordinal 1, and then scores each word's counts by document. */
    static final class Score extends AbstractProcessor {
        private long documents;

        @Override
        protected boolean tryProcess(int ordinal, Object item) {
            if (ordinal == 1) {
                documents += (Long) item;
                return true;
            }
            Map.Entry<?, ?> word = (Map.Entry<?, ?>) item;
            Map<?, ?> counts = (Map<?, ?>) word.getValue();
            double rarity = Math.log((double) documents / counts.size());
            Map<String, Double> scores = new TreeMap<>();
            counts.forEach((document, count) -> scores.put((String) document, (Long) count * rarity));
            emit(Map.entry(word.getKey(), scores));
            return true;
        }

        @Override
        public void save(Snapshot snapshot) {
            snapshot.putForAll("documents", documents);
        }

        @Override
        public void restore(Object key, Object count) {
            documents = (Long) count;
        }
    }
}
