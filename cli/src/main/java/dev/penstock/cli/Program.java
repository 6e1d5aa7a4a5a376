package dev.penstock.cli;

import dev.penstock.storage.FileKind;
import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.zip.ZipException;

/** A user's program, loaded from a source file or a jar. */
record Program(Method main) {
    static Program load(Path file) throws BadProgramException, IOException {
        FileKind kind = FileKind.of(file);
        if (kind != FileKind.REGULAR_FILE) {
            throw new BadProgramException(file + (kind == FileKind.MISSING ? ": no such file" : " is not a file"));
        }
        if (file.toString().endsWith(".java")) {
            SourceFile.Compiled compiled = SourceFile.compile(file);
            return find(file, compiled.directory(), compiled.topLevelClasses());
        }
        if (file.toString().endsWith(".jar")) {
            return find(file, file, List.of(mainClassOf(file)));
        }
        throw new BadProgramException(file + " is neither a .java file nor a jar nor a .js script");
    }

    private static String mainClassOf(Path jar) throws BadProgramException, IOException {
        try (JarFile archive = new JarFile(jar.toFile())) {
            Manifest manifest = archive.getManifest();
            String name = manifest == null ? null : manifest.getMainAttributes().getValue(Attributes.Name.MAIN_CLASS);
            if (name == null) {
                throw new BadProgramException(jar + " names no Main-Class in its manifest");
            }
            return name.strip();
        } catch (ZipException e) {
            throw new BadProgramException(jar + " is not a jar: " + e.getMessage());
        }
    }

    /** Takes the first of the classes that has a main method. Their loader stays open for the life of the process. */
    private static Program find(Path file, Path classes, List<String> classNames)
            throws BadProgramException, IOException {
        ClassLoader loader = new URLClassLoader(new URL[] {classes.toUri().toURL()}, Program.class.getClassLoader());
        for (String name : classNames) {
            try {
                for (Method method : Class.forName(name, false, loader).getMethods()) {
                    if (isMain(method)) {
                        method.setAccessible(true); // Its class need not be public.
                        return new Program(method);
                    }
                }
            } catch (ClassNotFoundException | LinkageError e) {
                throw new BadProgramException("cannot load " + name + " from " + file + ": " + e);
            }
        }
        throw new BadProgramException(file + " has no public static void main(String[])");
    }

    private static boolean isMain(Method method) {
        return method.getName().equals("main")
                && Modifier.isStatic(method.getModifiers())
                && List.of(method.getParameterTypes()).equals(List.of(String[].class));
    }

    void run(List<String> arguments) throws ReflectiveOperationException {
        Thread.currentThread().setContextClassLoader(main.getDeclaringClass().getClassLoader());
        main.invoke(null, (Object) arguments.toArray(String[]::new));
    }
}
