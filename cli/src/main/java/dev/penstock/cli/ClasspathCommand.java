package dev.penstock.cli;

import dev.penstock.examples.Example;
import java.io.File;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;

@Command(name = "classpath", description = "Prints the class path to compile and run your own programs with.")
final class ClasspathCommand implements Callable<Integer> {
    @Override
    public Integer call() throws URISyntaxException {
        Path examples = Path.of(Example.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        System.out.println(Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(entry -> !Path.of(entry).equals(examples))
                .collect(Collectors.joining(File.pathSeparator)));
        return ExitCode.OK;
    }
}
