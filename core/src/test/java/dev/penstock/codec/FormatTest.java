package dev.penstock.codec;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Users keep this format for ever. A change that makes these tests fail makes their checkpoints unreadable. */
class FormatTest {
    private static final HexFormat HEX = HexFormat.of();

    record Point(long y, String label) {}

    @Test
    void exampleOfTheManualHasTheseBytes() {
        Encoded encoded = Encoded.of(new Point(-2, "ab"));
        String name = HEX.formatHex(Point.class.getName().getBytes(StandardCharsets.ISO_8859_1));
        assertThat(HEX.formatHex(encoded.schema()))
                .isEqualTo("0101" + "0146" + name + "02" + "0a6c6162656c4c" + "02794a");
        assertThat(HEX.formatHex(encoded.data())).isEqualTo("07" + "06046162" + "03");
    }

    @Test
    void everyTypeIsWrittenAndReadAsInVersion1() throws IOException {
        List<Object> samples = Samples.exact();
        List<String> lines;
        try (InputStream golden = FormatTest.class.getResourceAsStream("version-1.txt")) {
            lines = new String(golden.readAllBytes(), StandardCharsets.US_ASCII)
                    .lines()
                    .toList();
        }
        assertThat(lines).hasSameSizeAs(samples);
        for (int i = 0; i < samples.size(); i++) {
            Encoded written = Encoded.of(samples.get(i));
            assertThat(HEX.formatHex(written.schema()) + " " + HEX.formatHex(written.data()))
                    .isEqualTo(lines.get(i));
            Samples.assertSameContent(written.read(Encoded.DEFAULTS), samples.get(i));
        }
    }

    @Test
    void samplesCoverEveryBuiltInType() {
        Stream<StoredType> builtIns = Stream.<StoredType[]>of(
                        JdkCollection.values(),
                        JdkMap.values(),
                        JdkHolder.values(),
                        JdkValue.values(),
                        JdkTime.values(),
                        PrimitiveArray.values())
                .flatMap(Arrays::stream);
        List<String> sampled = Samples.exact().stream()
                .filter(sample -> !List.of(Boolean.class, Integer.class, Long.class, Double.class, String.class)
                        .contains(sample.getClass()))
                .map(sample -> Encoded.DEFAULTS.typeOf(sample.getClass()).name())
                .toList();
        assertThat(builtIns.map(StoredType::name)).doesNotHaveDuplicates().isSubsetOf(sampled);
    }
}
