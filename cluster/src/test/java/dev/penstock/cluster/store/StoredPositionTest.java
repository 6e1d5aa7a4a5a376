package dev.penstock.cluster.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.cluster.wire.Encoding;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class StoredPositionTest {
    @Test
    void aMapPositionOfVersionOneCanBeRead() throws IOException {
        byte[] stored = Files.readAllBytes(Path.of("src/test/resources/map-position-version-1"));
        assertThat(Encoding.INTERNAL.decode(stored, 0, Object.class)).isEqualTo(new MapSource.Unread(List.of(3, 270)));
    }
}
