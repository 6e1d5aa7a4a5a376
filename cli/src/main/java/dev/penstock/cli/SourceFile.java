package dev.penstock.cli;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import dev.penstock.io.text.Utf8;
import java.io.CharConversionException;
import java.io.File;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/** A {@code .java} file that is compiled in this process. As under {@code java}, its name need not match its class. */
final class SourceFile extends SimpleJavaFileObject {
    /** The insides of GraalJS, which no program names. The compiler would take long to index them. */
    private static final Pattern SCRIPT_ENGINE =
            Pattern.compile("\\b(js-language|truffle-api|regex|icu4j)-25[\\d.]+jar$");

    private final Path file;
    private final String text;

    /** The class files, in a directory that is deleted on exit. */
    record Compiled(Path directory, List<String> topLevelClasses) {}

    private SourceFile(Path file) throws BadProgramException, IOException {
        super(file.toUri(), Kind.SOURCE);
        this.file = file;
        try {
            this.text = Utf8.read(file);
        } catch (CharConversionException e) {
            throw new BadProgramException(requireNonNull(e.getMessage()));
        }
    }

    static Compiled compile(Path file) throws BadProgramException, IOException {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        if (compiler == null) {
            throw new BadProgramException("running a .java file takes a JDK. Point JAVA_HOME at one, or run a jar.");
        }
        List<SourceFile> sources = List.of(new SourceFile(file));
        Path directory = Files.createTempDirectory("penstock-run");
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        List<String> options =
                List.of("-d", directory.toString(), "-proc:none", "-g", "-parameters", "-cp", classPath());
        JavacTask task = (JavacTask) compiler.getTask(new StringWriter(), null, diagnostics, options, null, sources);
        try {
            List<String> classes = topLevelClasses(task.parse().iterator().next());
            requireNoErrors(file, diagnostics);
            task.generate();
            requireNoErrors(file, diagnostics);
            return new Compiled(directory, classes);
        } finally {
            try (Stream<Path> written = Files.walk(directory)) {
                written.forEach(path -> path.toFile().deleteOnExit());
            }
        }
    }

    private static String classPath() {
        return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(SCRIPT_ENGINE.asPredicate().negate())
                .collect(Collectors.joining(File.pathSeparator));
    }

    private static List<String> topLevelClasses(CompilationUnitTree unit) {
        String prefix = unit.getPackageName() == null ? "" : unit.getPackageName() + ".";
        List<String> names = new ArrayList<>();
        for (Tree declaration : unit.getTypeDecls()) {
            if (declaration instanceof ClassTree type) {
                names.add(prefix + type.getSimpleName());
            }
        }
        return names;
    }

    private static void requireNoErrors(Path file, DiagnosticCollector<JavaFileObject> diagnostics)
            throws BadProgramException {
        String errors = diagnostics.getDiagnostics().stream()
                .filter(diagnostic -> diagnostic.getKind() == Diagnostic.Kind.ERROR)
                .map(diagnostic -> System.lineSeparator() + diagnostic)
                .collect(Collectors.joining());
        if (!errors.isEmpty()) {
            throw new BadProgramException(file + " does not compile" + errors);
        }
    }

    @Override
    public String getName() {
        return file.toString();
    }

    @Override
    public CharSequence getCharContent(boolean ignoreEncodingErrors) {
        return text;
    }

    @Override
    public boolean isNameCompatible(String simpleName, Kind kind) {
        return kind == Kind.SOURCE && !simpleName.equals("module-info") && !simpleName.equals("package-info");
    }
}
