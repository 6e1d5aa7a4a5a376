package dev.penstock.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.operator.Barrier;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoredNamesTest {
    @TempDir
    Path classes;

    @StoredName("former.Place$Point")
    record Moved(int x) {}

    @StoredName("former.Place$Point")
    record Namesake(int x) {}

    @StoredName("former.Colour")
    enum MovedEnum {
        RED
    }

    /** Builds the index of a module that has these classes. */
    private void index(Class<?>... types) throws IOException, ClassNotFoundException {
        for (Class<?> type : types) {
            String name = type.getName().replace('.', '/') + ".class";
            Files.createDirectories(classes.resolve(name).getParent());
            try (InputStream bytes = type.getResourceAsStream("/" + name)) {
                Files.copy(bytes, classes.resolve(name));
            }
        }
        StoredNameIndex.main(new String[] {classes.toString()});
    }

    @Test
    void aClassIsWrittenAndFoundByItsStoredNameWhereverItIs() throws Exception {
        index(Moved.class, MovedEnum.class);
        Object[] value = {new Moved(1), new Moved[] {new Moved(2)}, MovedEnum.RED, Moved.class};
        Encoded encoded = Encoded.of(value);
        assertThat(new String(encoded.schema(), StandardCharsets.ISO_8859_1))
                .contains("dev.penstock.former.Place$Point[]", "dev.penstock.former.Colour")
                .doesNotContain("Moved");
        URL[] module = {classes.toUri().toURL()};
        try (URLClassLoader loader = new URLClassLoader(module, getClass().getClassLoader())) {
            assertThat(encoded.read(new Codecs(loader, Map.of(), Map.of()))).isEqualTo(value);
            assertThat(StoredNames.of(Moved.class.getName(), loader)).isEqualTo("dev.penstock.former.Place$Point");
        }
    }

    @Test
    void twoClassesWithOneStoredNameFailTheBuild() {
        assertThatThrownBy(() -> index(Moved.class, Namesake.class)).hasMessageContainingAll("Moved", "Namesake");
    }

    @Test
    void aTestFailsIfItStoresAClassOfTheProductThatHasNoStoredName() {
        Schema schema = Encoded.DEFAULTS.newSchema();
        schema.newEncoder().writeObject(List.of(new Barrier(1, true, false)));
        assertThatThrownBy(schema::toStoredBytes).hasMessageContainingAll("Barrier", "@StoredName");
    }
}
