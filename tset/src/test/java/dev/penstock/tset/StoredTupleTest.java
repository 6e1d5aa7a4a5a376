package dev.penstock.tset;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.cluster.wire.Encoding;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** Worker jobs take no checkpoints, but a pipeline may keep their tuples in its state. */
class StoredTupleTest {
    @Test
    void aTupleOfVersionOneCanBeRead() throws IOException {
        byte[] stored = Files.readAllBytes(Path.of("src/test/resources/tuple-version-1"));
        assertThat(Encoding.INTERNAL.decode(stored, 0, Object.class)).isEqualTo(new Tuple<>("key", 7L));
    }
}
