package dev.penstock.examples;

import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/**
 * The Java of a Markdown page, as one source file with the page's own line numbers.
 *
 * <p>A block is fenced as {@code java}, or hidden from readers in a comment that starts with {@code <!-- java}. It holds
 * either statements or the members of a class. Each block is nested in the one before it, so it sees that one's names and may
 * declare them anew.
 */
final class ManualPage {
    private static final Pattern BLOCK =
            Pattern.compile("^ *```java$(.*?)^ *```$|<!-- java\\b(.*?)-->", Pattern.MULTILINE | Pattern.DOTALL);
    private static final Pattern IMPORT = Pattern.compile("^ *import [\\w.* ]+;", Pattern.MULTILINE);
    private static final List<String> JDK_PACKAGES = List.of(
            "io",
            "math",
            "nio.charset",
            "nio.file",
            "time",
            "time.temporal",
            "util",
            "util.concurrent",
            "util.regex",
            "util.stream");
    private static final List<String> API_PACKAGES = List.of(
            "aggregate",
            "codec",
            "dag",
            "formats",
            "mapreduce",
            "function",
            "io",
            "jdbc",
            "job",
            "kafka",
            "pipeline",
            "state",
            "testkit",
            "tset",
            "window");
    private static final String GIVEN = "Penstock engine; Pipeline p, pipeline; JobConfig config; Path path;";
    private static final JavaCompiler COMPILER = ToolProvider.getSystemJavaCompiler();

    private final StringBuilder imports = new StringBuilder("import dev.penstock.Penstock;");
    private final StringBuilder code = new StringBuilder("class Page {" + GIVEN);
    private final StringBuilder closing = new StringBuilder("}");

    private ManualPage(String markdown) {
        imports.append("import static org.junit.jupiter.api.Assertions.*;");
        JDK_PACKAGES.forEach(name -> imports.append("import java." + name + ".*;"));
        API_PACKAGES.stream()
                .filter(name -> ClassLoader.getSystemResource("dev/penstock/" + name) != null)
                .forEach(name -> imports.append("import dev.penstock." + name + ".*;"));
        int position = 0;
        for (Matcher block = BLOCK.matcher(markdown); block.find(); position = block.end()) {
            code.append(markdown.substring(position, block.start()).replaceAll("[^\n]", ""));
            add(block.group(1) != null ? block.group(1) : block.group(2), "Block" + block.start());
        }
    }

    /** The compiler's errors, each with its line in the page. */
    static List<String> errors(String markdown) {
        ManualPage page = new ManualPage(markdown);
        return errors(page.imports.toString() + page.code + page.closing, /* onlySyntax= */ false);
    }

    private void add(String block, String className) {
        IMPORT.matcher(block).results().forEach(line -> imports.append(line.group()));
        String body = IMPORT.matcher(block).replaceAll("");
        boolean isMembers =
                errors("class Members {" + body + "}", /* onlySyntax= */ true).isEmpty();
        code.append("class " + className + (isMembers ? " {" : " { void statements() throws Exception {") + body);
        closing.append(isMembers ? "}" : "}}");
    }

    private static List<String> errors(String text, boolean onlySyntax) {
        JavaFileObject source = new SimpleJavaFileObject(URI.create("page:/Page.java"), JavaFileObject.Kind.SOURCE) {
            @Override
            public CharSequence getCharContent(boolean ignoreEncodingErrors) {
                return text;
            }
        };
        DiagnosticCollector<JavaFileObject> found = new DiagnosticCollector<>();
        JavacTask task = (JavacTask) COMPILER.getTask(null, null, found, List.of("-proc:none"), null, List.of(source));
        try {
            Iterable<?> unused = onlySyntax ? task.parse() : task.analyze();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return found.getDiagnostics().stream()
                .filter(problem -> problem.getKind() == Diagnostic.Kind.ERROR)
                .map(error -> "line " + error.getLineNumber() + ": " + error.getMessage(Locale.ROOT))
                .toList();
    }
}
