package dev.penstock.benchmarks.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class ChecksumTest {
    @Test
    void totalIgnoresOrderAndDivision() {
        Checksum.open().add(3);
        Checksum.open().add(1);
        Checksum.open().add(2);
        long divided = Checksum.takeTotal();

        assertThat(total(1, 2, 3)).isEqualTo(divided);
    }

    @Test
    void totalNoticesMissingRepeatedAndAlteredResults() {
        assertThat(List.of(total(0, 1, 4), total(1, 4), total(0, 1, 1, 1, 4), total(0, 2, 3), total()))
                .doesNotHaveDuplicates();
    }

    private static long total(long... fingerprints) {
        LongStream.of(fingerprints).forEach(Checksum.open()::add);
        return Checksum.takeTotal();
    }
}
