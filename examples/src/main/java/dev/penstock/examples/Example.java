package dev.penstock.examples;

import dev.penstock.function.ConsumerFn;
import java.util.List;

/**
 * An example that the command can run.
 *
 * @param arguments how to call it: an argument in [brackets] is optional, and one that ends in "..." may be repeated
 */
public record Example(String name, String arguments, String summary, ConsumerFn<String[]> main) {
    /** All examples, in the order in which they are listed. */
    public static final List<Example> ALL = List.of(
            new Example("clicks", "", "Drops repeated clicks with a set for each user", UniqueClicks::main),
            new Example("first", "", "Logs every third event of an endless stream", FirstProgram::main),
            new Example("fraud", "", "Spots stolen cards with state and timers", FraudAlerts::main),
            new Example("report", "DIRECTORY", "Joins, totals and ranks two CSV exports of any size", Report::main),
            new Example("sessions", "", "Groups page views into visits with session windows", UserSessions::main),
            new Example("dag-wordcount", "PATH", "Counts words in two stages with the DAG API", DagWordCount::main),
            new Example("tfidf", "", "Builds a TF-IDF index with the DAG API and priority edges", TfIdf::main),
            new Example(
                    "billing",
                    "KAFKA JDBC_URL ADS_CSV STATE_DIR",
                    "Bills ad clicks from Kafka into PostgreSQL, exactly once",
                    AdBilling::main),
            new Example("kmeans", "[WORKERS]", "Clusters points by iterating over a cached TSet", KMeans::main),
            new Example("tset-streaming", "", "Counts endless words in two worker processes", StreamingWordCount::main),
            new Example("tset-wordcount", "[WORDS]", "Counts words in two worker processes", BatchWordCount::main),
            new Example("wordcount", "PATH...", "Counts the words in files and directories", WordCount::main));

    /** The name with the arguments. */
    public String synopsis() {
        return (name + ' ' + arguments).strip();
    }

    /** Whether it can be called with that many arguments. */
    public boolean accepts(int count) {
        List<String> expected = arguments.isEmpty() ? List.of() : List.of(arguments.split(" "));
        return count >= expected.stream().filter(word -> !word.startsWith("[")).count()
                && (count <= expected.size() || arguments.contains("..."));
    }
}
