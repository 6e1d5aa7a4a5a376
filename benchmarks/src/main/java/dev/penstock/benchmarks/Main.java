package dev.penstock.benchmarks;

import dev.penstock.benchmarks.harness.Contender;
import dev.penstock.benchmarks.harness.Directories;
import dev.penstock.benchmarks.harness.Engine;
import dev.penstock.benchmarks.harness.Setting;
import dev.penstock.benchmarks.harness.Trial;
import dev.penstock.benchmarks.harness.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The command line of {@code benchmarks/run}. */
@Command(
        name = "benchmarks/run",
        description = "Measures Penstock against its peers and prints a Markdown table. Fails if their results differ.",
        sortOptions = false)
@SuppressWarnings({"NullAway.Init", "FieldCanBeFinal"}) // picocli sets the fields
public final class Main implements Callable<Integer> {
    private static final int DEFAULT_ROUNDS = 5;
    private static final int QUICK_DIVISOR = 4;

    @Spec
    private CommandSpec spec;

    @Parameters(
            paramLabel = "WORKLOAD",
            completionCandidates = Names.class,
            description = "A name or family from docs/performance.md. Default: ${COMPLETION-CANDIDATES}.")
    private List<String> names = List.of();

    @Option(names = "--quick", description = "One round on a quarter of the input.")
    private boolean quick;

    @Option(names = "--rounds", paramLabel = "N", description = "Default: " + DEFAULT_ROUNDS + ".")
    private @Nullable Integer rounds;

    @Option(names = "--size", paramLabel = "N", description = "This many input items, in place of each workload's own.")
    private @Nullable Long items;

    @Option(names = "--engines", paramLabel = "ENGINE", split = ",", description = "Default: penstock,jet,flink,loops.")
    private Set<Engine> engines = EnumSet.allOf(Engine.class);

    @Option(names = "--tune", description = "Try every combination of each engine's settings, not just its best.")
    private boolean tune;

    @Option(names = "--jvm", paramLabel = "FLAG", description = "One more flag for the measured JVMs; may be repeated.")
    private List<String> jvmFlags = List.of();

    @Option(names = "--chart", paramLabel = "FILE", description = "Also draw the ratios to the faster peer, as SVG.")
    private @Nullable Path chart;

    @SuppressWarnings("UnusedVariable") // picocli reads it
    @Option(names = "--help", usageHelp = true, description = "Print this text.")
    private boolean help;

    private Main() {}

    public static void main(String[] args) {
        System.exit(new CommandLine(new Main())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(args));
    }

    @Override
    public Integer call() throws Exception {
        int roundCount = rounds != null ? rounds : quick ? 1 : DEFAULT_ROUNDS;
        if (roundCount < 1) {
            throw new ParameterException(spec.commandLine(), "--rounds must be at least 1, not " + roundCount);
        }
        List<Trial> trials = trials();
        if (trials.isEmpty()) {
            throw new ParameterException(spec.commandLine(), "None of these workloads runs on " + engines);
        }
        Directories.emptyScratch();
        Results results = new Results(trials);
        for (int round = 0; round < roundCount; round++) {
            long startNanos = System.nanoTime();
            Round.run(trials, round % 2 == 1, results);
            System.err.printf(
                    "Round %d of %d took %d s%n",
                    round + 1, roundCount, TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - startNanos));
        }
        Directories.emptyScratch();
        System.out.printf(
                "%s, Java %s, %d cores; rounds: %d%s%n%n",
                System.getProperty("os.name"),
                Runtime.version(),
                Runtime.getRuntime().availableProcessors(),
                roundCount,
                items != null ? ", on " + items + " items" : quick ? ", on reduced input" : "");
        print(new Report(results));
        List<String> disagreements = results.disagreements();
        disagreements.forEach(System.err::println);
        return disagreements.isEmpty() ? 0 : 1;
    }

    private void print(Report report) throws IOException {
        System.out.print(report.markdown());
        if (report.ratios().size() > 1) {
            System.out.printf(
                    Locale.ROOT, "%nGeometric mean of the ratios to the faster peer: %.2f%n", report.geometricMean());
        }
        if (chart != null) {
            Files.writeString(chart, Chart.svg(report.ratios()));
        }
    }

    private List<Trial> trials() {
        List<Trial> trials = new ArrayList<>();
        for (Workload workload : names.isEmpty()
                ? Workloads.HEADLINE
                : names.stream().flatMap(this::workloads).distinct().toList()) {
            long size = items != null ? items : workload.size() / (quick ? QUICK_DIVISOR : 1);
            for (Contender contender : workload.contenders()) {
                if (engines.contains(contender.engine())) {
                    for (Set<Setting> settings :
                            tune ? Setting.variants(contender.best()) : List.of(contender.best())) {
                        trials.add(new Trial(workload, contender, settings, size, jvmFlags));
                    }
                }
            }
        }
        return trials;
    }

    private Stream<Workload> workloads(String name) {
        List<Workload> selected = Workloads.select(name);
        if (selected.isEmpty()) {
            throw new ParameterException(spec.commandLine(), "There is no workload \"" + name + "\"");
        }
        return selected.stream();
    }

    /** The workloads' names, for the help text. */
    static final class Names implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Workloads.HEADLINE.stream().map(Workload::name).iterator();
        }
    }
}
