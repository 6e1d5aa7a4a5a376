package dev.penstock.servers;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;

/** Other releases of a library than the one that the build uses, as Maven fetches them. */
public final class Releases {
    private static final String POM = """
            <project>
              <modelVersion>4.0.0</modelVersion>
              <groupId>dev.penstock</groupId>
              <artifactId>other-release</artifactId>
              <version>0</version>
              <dependencies>
                <dependency><groupId>%s</groupId><artifactId>%s</artifactId><version>%s</version></dependency>
              </dependencies>
            </project>
            """;

    private Releases() {}

    /** The class path of an artifact and of all that it needs. */
    public static String classPath(String group, String artifact, String version) throws IOException {
        Home home = new Home("release");
        try {
            Files.writeString(home.path.resolve("pom.xml"), POM.formatted(group, artifact, version));
            home.run(List.of(
                    "mvn",
                    "--batch-mode",
                    "org.apache.maven.plugins:maven-dependency-plugin:3.11.0:build-classpath",
                    "-Dmdep.outputFile=classpath"));
            return Files.readString(home.path.resolve("classpath"));
        } finally {
            home.delete();
        }
    }
}
