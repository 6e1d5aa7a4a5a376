package dev.penstock.cluster.control;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.penstock.storage.FileKind;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.URLDecoder;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/** Finds the jars and directories that a process takes its classes from. */
public final class ClassPath {
    private ClassPath() {}

    /** The entries of this JVM's class path, and then those that a class loader and its parents add. */
    public static Set<Path> of(ClassLoader classes) throws IOException {
        Set<Path> entries = new LinkedHashSet<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            add(Path.of(entry), entries);
        }
        addFrom(classes, entries);
        return entries;
    }

    private static void addFrom(@Nullable ClassLoader classes, Set<Path> entries) throws IOException {
        if (classes != null) {
            addFrom(classes.getParent(), entries);
            for (URL url : classes instanceof URLClassLoader loader ? loader.getURLs() : new URL[0]) {
                add(url, entries);
            }
        }
    }

    private static void add(URL url, Set<Path> entries) throws IOException {
        if (url.getProtocol().equals("file")) {
            add(Path.of(URLDecoder.decode(url.getPath().replace("+", "%2B"), UTF_8)), entries);
        }
    }

    /** Adds an entry if it exists, and then what its manifest names, as the JVM does. */
    public static void add(Path entry, Set<Path> entries) throws IOException {
        Path path = entry.toAbsolutePath().normalize();
        FileKind kind;
        try {
            kind = FileKind.of(path);
        } catch (AccessDeniedException e) {
            return; // The JVM cannot load from it either.
        }
        if (kind != FileKind.MISSING && entries.add(path) && kind != FileKind.DIRECTORY) {
            try (JarFile jar = new JarFile(path.toFile())) {
                Manifest manifest = jar.getManifest();
                String named =
                        manifest == null ? null : manifest.getMainAttributes().getValue(Attributes.Name.CLASS_PATH);
                for (String relative : named == null || named.isBlank()
                        ? new String[0]
                        : named.strip().split("\\s+", -1)) {
                    add(new URL(path.toUri().toURL(), relative), entries);
                }
            } catch (ZipException e) {
                entries.remove(path); // The JVM ignores what is no jar.
            }
        }
    }

    /** What two processes know the same entry by: a jar's name and size, or a directory's path. */
    public static String identify(Path entry) throws IOException {
        return FileKind.of(entry) == FileKind.DIRECTORY
                ? entry.toString()
                : entry.getFileName() + ":" + Files.size(entry);
    }
}
