package dev.penstock.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ManualTest {
    private static final Path ROOT = Path.of("..");

    private static final Pattern RELATIVE_LINK = Pattern.compile("]\\(([\\w./-]*)(?:#([\\w-]+))?\\)");
    private static final Pattern HEADING = Pattern.compile("^#+ (.+)$", Pattern.MULTILINE);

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
        for (MatchResult link :
                RELATIVE_LINK.matcher(Files.readString(page)).results().toList()) {
            Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
            assertThat(target).as("%s in %s", link.group(), page).exists();
            if (link.group(2) != null) {
                assertThat(anchors(target)).as("%s in %s", link.group(), page).contains(link.group(2));
            }
        }
    }

    private static List<String> anchors(Path page) throws IOException {
        return HEADING.matcher(Files.readString(page))
                .results()
                .map(heading -> heading.group(1).toLowerCase(Locale.ROOT))
                .map(words -> words.replaceAll("[^\\w -]", "").replace(' ', '-'))
                .toList();
    }

    @Test
    void theReadmeListsEveryPage() throws IOException {
        Path readme = ROOT.resolve("README.md");
        assertThat(Files.readString(readme))
                .contains(pages().stream()
                        .filter(page -> !page.equals(readme))
                        .map(page -> "](" + ROOT.relativize(page) + ")")
                        .toList());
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
