package dev.penstock.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ManualTest {
    private static final Path ROOT = Path.of("..");

    private static final Pattern RELATIVE_LINK = Pattern.compile("]\\(([\\w./-]+)(#[\\w-]+)?\\)");

    static List<Path> pages() throws IOException {
        try (Stream<Path> top = Files.list(ROOT);
                Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
            return Stream.concat(top, docs)
                    .filter(file -> file.toString().endsWith(".md"))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("pages")
    void javaCompiles(Path page) throws IOException {
        assertThat(ManualPage.errors(Files.readString(page)))
                .as(page.toString())
                .isEmpty();
    }

    @ParameterizedTest
    @MethodSource("pages")
    void linksLeadSomewhere(Path page) throws IOException {
        assertThat(RELATIVE_LINK
                        .matcher(Files.readString(page))
                        .results()
                        .map(link -> page.resolveSibling(link.group(1))))
                .allMatch(Files::exists);
    }

    @Test
    void anErrorIsReportedAtItsLineOfThePage() {
        String markdown = """
                <!-- java record Order(long cents) {} Stage<Order> orders; -->
                ```java
                import java.sql.Connection;
                Stage<Long> cents = orders.map(Order::cents);
                cents.writeTo(Sinks.noop());
                ```
                Prose.
                ```java
                static Connection connection;
                Stage<Long> euros = cents.mapp(c -> c / 100);
                ```
                """;
        assertThat(ManualPage.errors(markdown))
                .singleElement()
                .asString()
                .startsWith("line 10: ")
                .contains("mapp");
    }
}
