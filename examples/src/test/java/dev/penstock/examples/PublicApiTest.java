package dev.penstock.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Compares each library's public API with the {@code api.txt} in its folder. */
class PublicApiTest {
    private static final String UPDATE = "mvn -Dquick -pl examples -am test -Dtest=PublicApiTest -Dapi.update";

    private static PublicApi api;

    @BeforeAll
    static void readTheSources() throws IOException {
        List<Path> sources = new ArrayList<>();
        List<String> exported = new ArrayList<>();
        for (Library library : Library.all()) {
            Predicate<String> exports = library.exports();
            for (Path source : library.sources()) {
                String packageName = library.className(source).replaceFirst("\\.[^.]+$", "");
                if (exports.test(packageName)) {
                    sources.add(source);
                    exported.add(packageName);
                }
            }
        }
        api = PublicApi.of(sources, exported::contains);
    }

    @ParameterizedTest
    @MethodSource("dev.penstock.examples.Library#all")
    void theApiIsAsListed(Library library) throws IOException {
        Path list = library.folder().resolve("api.txt");
        List<String> today =
                api.lines(library.sources().stream().map(library::className).toList()::contains);
        if (Boolean.getBoolean("api.update")) {
            Files.write(list, today);
        }
        assertThat(list)
                .as("The API has changed. If you mean it to, run \"%s\", and put any break in the changelog", UPDATE)
                .hasContent(String.join("\n", today));
    }

    @Test
    void noSignatureNamesAnInternalType() {
        assertThat(api.leaks())
                .as("Hide these, or start their Javadoc with \"Internal:\"")
                .isEmpty();
    }

    @Test
    void listsWhatProgramsCanUseAndFindsLeaks(@TempDir Path directory) throws IOException {
        Path source = Files.writeString(directory.resolve("Shop.java"), """
                package dev.penstock.shop;
                public class Shop<T extends Number> {
                    /** Internal: for the engine. */
                    public static class Till { public void open() {} }
                    /** Internal: for the engine. */
                    public Till till() { return null; }
                    protected java.util.List<Till> tills(String... names) throws Exception { return null; }
                    public static dev.penstock.plan.Plan plan;
                    void sweep() {}
                }
                """);
        PublicApi shop = PublicApi.of(List.of(source), Set.of("dev.penstock.shop")::contains);

        assertThat(shop.lines(type -> true))
                .containsExactly(
                        "class dev.penstock.shop.Shop<T extends Number>",
                        "    <init>()",
                        "    protected tills(String...): List<dev.penstock.shop.Shop.Till> throws Exception",
                        "    static plan: dev.penstock.plan.Plan");
        assertThat(shop.leaks())
                .satisfiesExactly(
                        leak -> assertThat(leak).contains("tills"),
                        leak -> assertThat(leak).contains("plan"));
    }
}
