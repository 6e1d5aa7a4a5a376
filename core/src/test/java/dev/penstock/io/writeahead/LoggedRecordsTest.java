package dev.penstock.io.writeahead;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.engine.seeded.SimulatedDisk;
import dev.penstock.io.MemoryServer;
import dev.penstock.storage.Disk;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class LoggedRecordsTest {
    private static final Path FILE = Path.of("/simulated/staged");
    private static final long FIRST = 1000;
    private static final int PER_CHUNK = 5;

    private final SimulatedDisk disk = new SimulatedDisk(0);
    private final Chunks<Long> chunks = new Chunks<>(new MemoryServer(100));
    private final List<Long> values =
            LongStream.range(0, 22).map(i -> i * i).boxed().toList();
    private LoggedOutput output;

    /** Four chunks in the file, and two records in the tail. */
    @BeforeEach
    void stage() throws IOException {
        disk.createDirectories(FILE.getParent());
        try (Disk.Output file = disk.create(FILE)) {
            for (int i = 0; i < values.size(); i++) {
                chunks.add(values.get(i));
                if (i % PER_CHUNK == PER_CHUNK - 1) {
                    file.write(chunks.finish());
                }
            }
        }
        ByteBuffer rest = chunks.finish();
        byte[] tail = new byte[rest.remaining()];
        rest.get(tail);
        output = new LoggedOutput("writer", FIRST, FIRST + values.size(), disk.size(FILE), tail, 0);
    }

    private LoggedRecords<Long> open(Path file) throws IOException {
        return new LoggedRecords<>(output, file, chunks, disk);
    }

    @Test
    void everySliceHasItsRecords() throws IOException {
        LoggedRecords<Long> records = open(FILE);
        for (int from = 0; from <= values.size(); from++) {
            for (int to = from; to <= values.size(); to++) {
                assertThat(records.slice(FIRST + from, to - from)).isEqualTo(values.subList(from, to));
            }
        }
    }

    @Test
    void transactionsEndWithAChunk() throws IOException {
        LoggedRecords<Long> records = open(FILE);
        long chunkBytes = output.fileBytes() / 4;
        assertThat(records.endAfter(FIRST + 2, 1)).isEqualTo(FIRST + PER_CHUNK);
        assertThat(records.endAfter(FIRST, 2 * chunkBytes)).isEqualTo(FIRST + 2 * PER_CHUNK);
        assertThat(records.endAfter(FIRST + PER_CHUNK, 9 * chunkBytes)).isEqualTo(output.end());
    }

    @Test
    void damageToAnyByteIsRefusedAndNeverShiftsLaterRecords() throws IOException {
        for (int offset = 0; offset < output.fileBytes(); offset++) {
            Path copy = FILE.resolveSibling("copy" + offset);
            try (Disk.Output file = disk.create(copy)) {
                file.write(ByteBuffer.wrap(disk.read(FILE, 0, (int) output.fileBytes())));
            }
            disk.corrupt(copy, offset);
            assertThatThrownBy(() -> {
                        LoggedRecords<Long> records = open(copy);
                        assertThat(records.numbered(output.end() - 1)).isEqualTo(values.get(values.size() - 1));
                        records.slice(FIRST, values.size()).forEach(value -> {});
                    })
                    .as("byte %d", offset)
                    .hasMessageContainingAll(copy.toString(), "damaged");
        }
    }
}
