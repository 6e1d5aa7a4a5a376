package dev.penstock.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BadInputTest {
    record Line(Object detail) {}

    record Order(List<Line> lines) {}

    static final class Node {
        Node next;
    }

    static final class Names extends HashSet<String> {}

    static final class Packed implements Serializable {
        transient int[] values;

        private void writeObject(ObjectOutputStream out) throws IOException {
            out.writeObject(values);
        }
    }

    @Test
    void errorNamesTheClassThePathAndTheRemedyAndWritesNothing() {
        Encoder out = Encoded.DEFAULTS.newSchema().newEncoder();
        Order order = new Order(List.of(new Line("fine"), new Line(new Random(1))));
        for (int i = 0; i < Fields.REFLECTIVE_CALLS + 1; i++) {
            out.writeObject(new Order(List.of(new Line(i))));
            if (i % Fields.REFLECTIVE_CALLS == 0) {
                int size = out.size();
                assertThatThrownBy(() -> out.writeObject(order))
                        .isInstanceOf(CodecException.class)
                        .hasMessageContainingAll("java.util.Random", "Order.lines[1].detail", "JobConfig.addCodec");
                assertThat(out.size()).isEqualTo(size);
            }
        }
    }

    @Test
    void valuesThatWouldLoseSomethingAreRefused() {
        Runnable lambda = () -> {};
        assertThatThrownBy(() -> Encoded.of(lambda)).hasMessageContaining("lambda");
        assertThatThrownBy(() -> Encoded.of(new TreeSet<>(Comparator.comparing(String::length))))
                .hasMessageContainingAll("lambda", "TreeSet.comparator()");
        assertThatThrownBy(() -> Encoded.of(new Names()))
                .hasMessageContaining("inherits private state from java.util.HashSet");
        assertThatThrownBy(() -> Encoded.of(new Packed())).hasMessageContaining("transient fields");
        assertThatThrownBy(() -> Encoded.of(new IdentityHashMap<>())).hasMessageContaining("IdentityHashMap");
    }

    @Test
    void cycleIsRefusedAndTheDeepestAllowedValueIsRead() {
        Node head = new Node();
        Node tail = head;
        for (int i = 1; i < Encoder.MAX_DEPTH; i++) {
            tail.next = new Node();
            tail = tail.next;
        }
        assertThat(Stream.iterate(Encoded.copy(head), Objects::nonNull, node -> node.next))
                .hasSize(Encoder.MAX_DEPTH);

        tail.next = head;
        assertThatThrownBy(() -> Encoded.of(head))
                .isInstanceOf(CodecException.class)
                .hasMessageContainingAll("contains itself", "Node.next.next");
    }

    @Test
    void dataCannotNameAJdkClassToInstantiate() {
        Encoder schema = Encoded.DEFAULTS.newSchema().newEncoder();
        schema.writeByte(1);
        schema.writeCount(1);
        schema.writeByte(StoredType.OBJECT);
        schema.writeString("java.util.Random");
        schema.writeCount(0);
        assertThatThrownBy(
                        () -> new Encoded(schema.toBytes(), new byte[] {Tags.FIRST_OF_SCHEMA}).read(Encoded.DEFAULTS))
                .hasMessageContaining("not one of the JDK types");
    }

    @Test
    void endlessNestingAndHugeCountsAreDamage() {
        byte[] schema = Encoded.of(new ArrayList<>()).schema();
        for (String hex :
                List.of("0701".repeat(100_000), "07ffffffff07", "06ffffffffffffffffff01", "06" + "ff".repeat(11))) {
            assertThatThrownBy(() -> new Encoded(schema, HexFormat.of().parseHex(hex)).read(Encoded.DEFAULTS))
                    .hasMessageContaining("damaged");
        }
    }

    @Test
    void newerVersionIsRefusedWithBothVersions() {
        assertThatThrownBy(() -> Encoded.DEFAULTS.readSchema(new byte[] {2, 0}))
                .hasMessageContainingAll("version 2", "version 1");
    }

    @Test
    void valueOfAnotherTypeThanExpectedIsRefused() {
        Decoder in = Encoded.DEFAULTS.newSchema().newDecoder(new byte[] {Tags.NULL, Tags.TRUE}, 0, 2);
        assertThatThrownBy(() -> in.read(String.class)).hasMessageContaining("holds null");
        assertThatThrownBy(() -> in.read(String.class)).hasMessageContaining("holds a java.lang.Boolean");
    }

    @Test
    void damageGivesAValueOrACodecException() {
        SplittableRandom random = new SplittableRandom(1);
        for (Object sample : Samples.exact()) {
            Encoded intact = Encoded.of(sample);
            for (int length = 0; length < intact.data().length; length++) {
                Encoded cut = new Encoded(intact.schema(), Arrays.copyOf(intact.data(), length));
                assertThatThrownBy(() -> cut.read(Encoded.DEFAULTS)).isInstanceOf(CodecException.class);
            }
            for (int i = 0; i < 100; i++) {
                byte[] schema = intact.schema().clone();
                byte[] data = intact.data().clone();
                byte[] target = random.nextInt(3) == 0 ? schema : data;
                target[random.nextInt(target.length)] = (byte) random.nextInt();
                try {
                    Encoded.DEFAULTS
                            .readSchema(schema)
                            .newDecoder(data, 0, data.length)
                            .readObject();
                } catch (CodecException e) {
                    assertThat(e.getMessage()).endsWith(".");
                }
            }
        }
    }
}
