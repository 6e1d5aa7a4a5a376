package dev.penstock.io.writeahead;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class TransactionSizeTest {
    private final TransactionSize size = new TransactionSize(100 << 20);

    private long mebibytesAfter(long millis, boolean full) {
        size.took(millis, full);
        return size.bytes() >> 20;
    }

    @Test
    void growsOnlyWhileFullTransactionsAreQuickAndShrinksWhenTheyAreSlow() {
        assertThat(mebibytesAfter(10, false)).isEqualTo(4);
        assertThat(mebibytesAfter(10, true)).isEqualTo(16);
        assertThat(mebibytesAfter(2000, true)).isEqualTo(16);
        assertThat(mebibytesAfter(10, true)).isEqualTo(64);
        assertThat(mebibytesAfter(10, true)).isEqualTo(100);
        assertThat(mebibytesAfter(5000, false)).isEqualTo(25);
        assertThat(mebibytesAfter(5000, true)).isEqualTo(6);
        assertThat(mebibytesAfter(5000, true)).isEqualTo(4);
    }
}
