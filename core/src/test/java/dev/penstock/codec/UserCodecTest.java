package dev.penstock.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class UserCodecTest {
    interface Amount {
        long cents();
    }

    interface Tagged {}

    record Money(long cents) implements Amount, Tagged {}

    static final Codec<Amount> MONEY = new AmountCodec(0);

    /** Adds its offset on writing only, which shows that it was the one to run. */
    record AmountCodec(long offset) implements Codec<Amount> {
        @Override
        public void write(Amount value, Encoder out) throws IOException {
            if (value.cents() < 0) {
                throw new IOException("negative");
            }
            out.writeObject(BigInteger.valueOf(value.cents() + offset));
            if (value.cents() == 0) {
                out.writeByte(0);
            }
        }

        @Override
        public Amount read(Decoder in) {
            return new Money(in.read(BigInteger.class).longValue());
        }
    }

    private static final Codecs CODECS = Encoded.codecs(Map.of(Amount.class, new AmountCodec(100)), Map.of());

    @Test
    void nearestCodecServesAClass() {
        assertThat(Encoded.of(List.of(new Money(1), "next"), CODECS).read(CODECS))
                .isEqualTo(List.of(new Money(101), "next"));
        Codecs both =
                Encoded.codecs(Map.of(Amount.class, new AmountCodec(100), Money.class, new AmountCodec(200)), Map.of());
        assertThat(Encoded.of(new Money(1), both).read(both)).isEqualTo(new Money(201));
    }

    @Test
    void twoEquallyNearCodecsAreRefused() {
        Codecs codecs = Encoded.codecs(Map.of(Amount.class, MONEY, Tagged.class, MONEY), Map.of());
        assertThatThrownBy(() -> Encoded.of(new Money(1), codecs))
                .hasMessageContainingAll("Amount", "Tagged", "both claim");
    }

    @Test
    void dataFromBeforeACodecWasAddedIsStillRead() {
        assertThat(Encoded.of(new Money(1)).read(CODECS)).isEqualTo(new Money(1));
    }

    @Test
    void faultsOfACodecAreNamed() {
        assertThatThrownBy(() -> Encoded.of(new Money(1), CODECS).read(Encoded.DEFAULTS))
                .hasMessageContainingAll("Amount", "JobConfig.addCodec");
        assertThatThrownBy(() -> Encoded.of(new Money(0), CODECS).read(CODECS)).hasMessageContaining("read less");
        assertThatThrownBy(() -> Encoded.of(new Money(-1), CODECS))
                .isInstanceOf(CodecException.class)
                .hasMessageContaining("Money")
                .hasCauseInstanceOf(IOException.class);
    }
}
