package dev.penstock.cli;

import dev.penstock.dashboard.Dashboard;
import dev.penstock.job.Job;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** Whether and where a command serves the dashboard. */
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class DashboardOptions {
    @Spec(Spec.Target.MIXEE)
    CommandSpec spec;

    @Option(names = "--ui", description = "Serves the dashboard, and prints its address.")
    boolean wanted;

    @Option(names = "--ui-port", paramLabel = "P", description = "As --ui, on this port and not on a free one.")
    @Nullable
    Integer port;

    boolean isWanted() {
        return wanted || port != null;
    }

    Dashboard start(Supplier<List<Job>> jobs) {
        try {
            return Dashboard.start(jobs, port == null ? 0 : port);
        } catch (IllegalArgumentException | UncheckedIOException e) {
            throw new ParameterException(spec.commandLine(), e.getMessage(), e);
        }
    }
}
