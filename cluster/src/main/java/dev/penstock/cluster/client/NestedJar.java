package dev.penstock.cluster.client;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.JarURLConnection;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarFile;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.jspecify.annotations.Nullable;

/** A library or a folder of classes within Spring Boot's executable jar. Only Boot's own class loader can read it there. */
record NestedJar(URL url) {
    /** Those of a class loader and its parents. */
    static List<NestedJar> of(@Nullable ClassLoader classes) {
        if (classes == null) {
            return List.of();
        }
        List<NestedJar> jars = new ArrayList<>(of(classes.getParent()));
        for (URL url : classes instanceof URLClassLoader loader ? loader.getURLs() : new URL[0]) {
            if (url.toString().startsWith("jar:nested:")) {
                jars.add(new NestedJar(url));
            }
        }
        return jars;
    }

    boolean isWithin(Path jar) {
        return url.toString().startsWith("jar:nested:" + jar.toUri().getRawPath() + "/!");
    }

    /** Its name and size, by which members know the jars that they have. */
    String identify() throws IOException {
        return url.getPath().replaceFirst(".*/(.+)!/", "$1") + ":"
                + url.openConnection().getContentLengthLong();
    }

    /** Writes it as a jar of its own. */
    void copyTo(OutputStream out) throws IOException {
        JarFile jar =
                ((JarURLConnection) url.openConnection()).getJarFile(); // The class loader shares it, so it stays open.
        try (ZipOutputStream copy = new ZipOutputStream(out)) {
            for (String name : jar.stream().map(ZipEntry::getName).distinct().toList()) {
                copy.putNextEntry(new ZipEntry(name));
                try (InputStream content = jar.getInputStream(jar.getEntry(name))) {
                    content.transferTo(copy);
                }
            }
        }
    }
}
