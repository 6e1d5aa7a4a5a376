package dev.penstock.cli;

import dev.penstock.examples.Example;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "example",
        description = "Runs an example, or lists them.",
        footer = {"%nExamples:", "  penstock example", "  penstock example wordcount README.md docs"})
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class ExampleCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Mixin
    DashboardOptions dashboard;

    @Parameters(
            index = "0",
            arity = "0..1",
            paramLabel = "NAME",
            completionCandidates = Names.class,
            description = "The example to run.")
    @Nullable
    String name;

    @Parameters(index = "1..*", paramLabel = "ARGS", description = "Its arguments.")
    List<String> arguments = new ArrayList<>();

    @Override
    public Integer call() throws Exception {
        if (name == null) {
            list();
            return ExitCode.OK;
        }
        Example example = find(name);
        if (!example.accepts(arguments.size())) {
            throw new ParameterException(spec.commandLine(), "Usage: penstock example " + example.synopsis());
        }
        Attendant.attend(dashboard);
        example.main().accept(arguments.toArray(String[]::new));
        return ExitCode.OK;
    }

    /** What a shell offers. */
    static final class Names implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Example.ALL.stream().map(Example::name).iterator();
        }
    }

    private static void list() {
        int width = Example.ALL.stream()
                .mapToInt(example -> example.synopsis().length())
                .max()
                .orElseThrow();
        for (Example example : Example.ALL) {
            System.out.println(example.synopsis()
                    + " ".repeat(width + 2 - example.synopsis().length())
                    + example.summary());
        }
    }

    private Example find(String wanted) {
        List<String> names = Example.ALL.stream().map(Example::name).toList();
        if (!names.contains(wanted)) {
            throw new ParameterException(
                    spec.commandLine(), "No example is called " + wanted + "; there are " + String.join(", ", names));
        }
        return Example.ALL.get(names.indexOf(wanted));
    }
}
