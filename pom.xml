<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>dev.penstock</groupId>
  <artifactId>penstock-parent</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>

  <name>Penstock</name>
  <description>A batch and stream processing engine for the JVM</description>

  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0</url>
    </license>
  </licenses>

  <modules>
    <module>core</module>
    <module>testkit</module>
    <module>connectors/formats</module>
    <module>connectors/servers</module>
    <module>connectors/kafka</module>
    <module>connectors/jdbc</module>
    <module>cluster</module>
    <module>tset</module>
    <module>mapreduce</module>
    <module>dashboard</module>
    <module>micrometer</module>
    <module>examples</module>
    <module>cli</module>
    <module>bom</module>
    <module>distribution</module>
    <module>benchmarks</module>
  </modules>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <!-- Jackson 2, since Spring Boot 3.5 and 4 both pick a whole set of it. Jackson 3 fails with the annotations of 3.5. -->
    <jackson.version>2.21.9</jackson.version>
    <excludedGroups>long</excludedGroups>
    <!-- True in the modules that are not published, which then get no source or Javadoc jar either. -->
    <maven.install.skip>false</maven.install.skip>
    <archunit.version>1.5.1</archunit.version>
    <graaljs.version>25.0.5</graaljs.version>
    <javadoc.onClassPath>true</javadoc.onClassPath>
    <!-- Most test runs are too short to earn back the optimizing compiler. The compute-heavy modules and -Plong keep it. -->
    <argLine>-XX:TieredStopAtLevel=1</argLine>
    <kafka.version>4.4.0</kafka.version>
    <postgresql.version>42.7.13</postgresql.version>
    <errorprone.flags>-Xplugin:ErrorProne -XepDisableWarningsInGeneratedCode -XepExcludedPaths:.*/module-info.java</errorprone.flags>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.1</version>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <version>6.1.3</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <version>3.27.7</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-clean-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-resources-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-compiler-plugin</artifactId>
          <version>3.16.0</version>
          <configuration>
            <!-- Tests are compiled and run on the class path. -->
            <useModulePath>false</useModulePath>
            <compilerArgs>
              <!-- Plain concatenation spares each process the method handles that it would link at start. -->
              <arg>-XDstringConcat=inline</arg>
            </compilerArgs>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-surefire-plugin</artifactId>
          <version>3.6.1</version>
          <configuration>
            <useModulePath>false</useModulePath>
            <failIfNoSpecifiedTests>false</failIfNoSpecifiedTests>
            <systemPropertyVariables>
              <!-- A test fails if it stores a class from these places that has no @StoredName. -->
              <penstock.test.productLocations>.*(?&lt;!examples|benchmarks)/target/(classes/|[^/]*\.jar)</penstock.test.productLocations>
            </systemPropertyVariables>
            <properties>
              <configurationParameters>junit.jupiter.execution.timeout.default = 5m</configurationParameters>
            </properties>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-jar-plugin</artifactId>
          <version>3.5.1</version>
          <configuration>
            <archive>
              <manifest>
                <addDefaultImplementationEntries>true</addDefaultImplementationEntries>
              </manifest>
              <manifestEntries>
                <Automatic-Module-Name>dev.penstock.${project.basedir.name}</Automatic-Module-Name>
              </manifestEntries>
            </archive>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-dependency-plugin</artifactId>
          <version>3.11.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.2.0</version>
        </plugin>
        <plugin>
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>3.11.0</version>
          <configuration>
            <java>
              <palantirJavaFormat>
                <version>2.103.0</version>
              </palantirJavaFormat>
            </java>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>

  <profiles>
    <!-- Records which class has each @StoredName, so that classes can move. -->
    <profile>
      <id>stored-names</id>
      <activation>
        <file>
          <exists>src/main/java</exists>
        </file>
      </activation>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <version>3.6.4</version>
            <executions>
              <execution>
                <id>index-stored-names</id>
                <phase>process-classes</phase>
                <goals>
                  <goal>java</goal>
                </goals>
                <configuration>
                  <mainClass>dev.penstock.codec.StoredNameIndex</mainClass>
                  <classpathScope>compile</classpathScope>
                  <arguments>
                    <argument>${project.build.outputDirectory}</argument>
                  </arguments>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>

    <profile>
      <id>explicit-module</id>
      <activation>
        <file>
          <exists>src/main/java/module-info.java</exists>
        </file>
      </activation>
      <properties>
        <javadoc.onClassPath>false</javadoc.onClassPath>
      </properties>
    </profile>

    <!-- The formatter, Error Prone and NullAway. -Dquick leaves them out. -->
    <profile>
      <id>checks</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <groupId>com.diffplug.spotless</groupId>
            <artifactId>spotless-maven-plugin</artifactId>
            <executions>
              <execution>
                <phase>validate</phase>
                <goals>
                  <goal>check</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <failOnWarning>true</failOnWarning>
              <compilerArgs combine.children="append">
                <!-- PublicApiTest does the work of the first two, and knows which members are internal. -->
                <arg>-Xlint:all,-exports,-missing-explicit-ctor,-serial,-processing,-try,-path,-classfile,-options</arg>
                <arg>-XDcompilePolicy=simple</arg>
                <arg>--should-stop=ifError=FLOW</arg>
              </compilerArgs>
              <annotationProcessorPaths>
                <path>
                  <groupId>com.google.errorprone</groupId>
                  <artifactId>error_prone_core</artifactId>
                  <version>2.42.0</version>
                </path>
                <path>
                  <groupId>com.uber.nullaway</groupId>
                  <artifactId>nullaway</artifactId>
                  <version>0.14.4</version>
                </path>
              </annotationProcessorPaths>
            </configuration>
            <executions>
              <execution>
                <id>default-compile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>${errorprone.flags} -Xep:NullAway:ERROR -XepOpt:NullAway:AnnotatedPackages=dev.penstock</arg>
                  </compilerArgs>
                </configuration>
              </execution>
              <execution>
                <id>default-testCompile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>${errorprone.flags} -Xep:NullAway:OFF</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- The source and Javadoc jars. -Dquick leaves them out. -->
    <profile>
      <id>documentation</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-source-plugin</artifactId>
            <version>3.4.0</version>
            <configuration>
              <skipSource>${maven.install.skip}</skipSource>
            </configuration>
            <executions>
              <execution>
                <goals>
                  <goal>jar-no-fork</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-javadoc-plugin</artifactId>
            <version>3.12.0</version>
            <configuration>
              <skip>${maven.install.skip}</skip>
              <!-- What is left is the public API. -->
              <excludePackageNames>
                dev.penstock.engine.*,dev.penstock.jit,dev.penstock.internal,dev.penstock.storage,dev.penstock.operator,dev.penstock.plan,dev.penstock.planner,dev.penstock.io.*,dev.penstock.codec.*,dev.penstock.formats.*,dev.penstock.cluster.*
              </excludePackageNames>
              <doclint>all,-missing</doclint>
              <failOnWarnings>true</failOnWarnings>
              <quiet>true</quiet>
              <use>false</use>
              <detectOfflineLinks>false</detectOfflineLinks>
              <legacyMode>${javadoc.onClassPath}</legacyMode>
              <additionalJOptions>
                <additionalJOption>-J-XX:TieredStopAtLevel=1</additionalJOption>
                <additionalJOption>-J-XX:+UseSerialGC</additionalJOption>
              </additionalJOptions>
            </configuration>
            <executions>
              <execution>
                <goals>
                  <goal>jar</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- Adds the large-input, kill and soak tests, which are tagged "long". -->
    <profile>
      <id>long</id>
      <properties>
        <excludedGroups />
        <argLine />
      </properties>
    </profile>
  </profiles>
</project>
