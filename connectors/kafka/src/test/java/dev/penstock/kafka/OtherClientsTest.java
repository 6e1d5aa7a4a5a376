package dev.penstock.kafka;

import static dev.penstock.kafka.TestBroker.KAFKA;
import static dev.penstock.kafka.TestBroker.newTopic;
import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.servers.Releases;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The releases of kafka-clients that Spring Boot 3.5 and 4.0 pick. */
@Tag("long")
class OtherClientsTest {
    @ParameterizedTest
    @ValueSource(strings = {"3.9.1", "4.1.1"})
    void connectorCompilesAndCopiesATopicThroughKills(String release, @TempDir Path directory) throws Exception {
        String classPath = Stream.concat(
                        Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
                                .filter(entry -> !entry.contains("org/apache/kafka")),
                        Stream.of(Releases.classPath("org.apache.kafka", "kafka-clients", release)))
                .collect(Collectors.joining(File.pathSeparator));
        List<String> arguments = new ArrayList<>(List.of("-proc:none", "-cp", classPath, "-d", directory.toString()));
        try (Stream<Path> sources = Files.list(Path.of("src/main/java/dev/penstock/kafka"))) {
            sources.forEach(source -> arguments.add(source.toString()));
        }
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments.toArray(String[]::new)))
                .isZero();

        new CopyJob(classPath, KAFKA.address(), newTopic(2), newTopic(2), directory).assertExactThroughKills();
    }
}
