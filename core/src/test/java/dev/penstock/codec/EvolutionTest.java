package dev.penstock.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class EvolutionTest {
    record Order(int id, String note, Integer quantity, float price, Object extra) {}

    record LaterOrder(Double price, boolean paid, long quantity, long id, String added) {}

    record Retyped(int id, Long note) {}

    record Narrowed(short id) {}

    record BoxesWidened(int id, String note, Long quantity, float price, Object extra) {}

    static final class PlainOrder {
        long id;
        List<String> tags = new ArrayList<>(List.of("default"));
    }

    enum Size {
        SMALL,
        LARGE
    }

    enum LaterSize {
        HUGE,
        LARGE
    }

    record Gone(Size size, Object rest) {}

    private static final Order ORDER = new Order(1, "note", 2, 0.5f, null);

    /** The codecs of a job in which an order has become another class, which is said to have dropped some fields. */
    private static Codecs later(Class<?> type, String... dropped) {
        return Encoded.codecs(Map.of(), Map.of(Order.class.getName(), type)).withRenamedFields(dropping(type, dropped));
    }

    private static Map<Class<?>, Map<String, String>> dropping(Class<?> type, String... fields) {
        return Map.of(type, Stream.of(fields).collect(Collectors.toMap(field -> field, field -> Codecs.DROPPED)));
    }

    @Test
    void fieldsAreGainedLostReorderedAndWidened() {
        assertThat(Encoded.of(ORDER).read(later(LaterOrder.class, "note", "extra")))
                .isEqualTo(new LaterOrder(0.5, false, 2, 1, null));
    }

    @Test
    void boxesWidenAlsoOnceAClassIsHot() {
        List<Order> orders = Collections.nCopies(Fields.REFLECTIVE_CALLS + 10, ORDER);
        Codecs later = Encoded.codecs(Map.of(), Map.of(Order.class.getName(), BoxesWidened.class));
        assertThat(Encoded.of(orders).read(later))
                .isEqualTo(Collections.nCopies(orders.size(), new BoxesWidened(1, "note", 2L, 0.5f, null)));
    }

    @Test
    void newFieldOfAPlainClassKeepsWhatItsConstructorGaveIt() {
        PlainOrder order =
                (PlainOrder) Encoded.of(ORDER).read(later(PlainOrder.class, "note", "extra", "quantity", "price"));
        assertThat(order.id).isEqualTo(1);
        assertThat(order.tags).containsExactly("default");
    }

    @Test
    void changedTypeIsRefusedByName() {
        assertThatThrownBy(() -> Encoded.of(ORDER).readAs(Order.class, Retyped.class))
                .isInstanceOf(CodecException.class)
                .hasMessageContainingAll("field note", "Retyped", "java.lang.Long", "java.lang.String");
        assertThatThrownBy(() -> Encoded.of(ORDER).readAs(Order.class, Narrowed.class))
                .hasMessageContainingAll("field id", "short");
        assertThatThrownBy(() ->
                        Encoded.of(new Order(1, "", null, 0, null)).read(later(LaterOrder.class, "note", "extra")))
                .hasMessageContainingAll("field quantity", "holds null");
    }

    @Test
    void enumConstantsAreMatchedByName() {
        assertThat(Encoded.of(Size.LARGE).readAs(Size.class, LaterSize.class)).isEqualTo(LaterSize.LARGE);
        Codecs later = Encoded.codecs(Map.of(), Map.of(Size.class.getName(), LaterSize.class));
        assertThat(Encoded.of(new Object[] {new Size[][] {{Size.LARGE}}, EnumSet.of(Size.LARGE)})
                        .read(later))
                .isEqualTo(new Object[] {new LaterSize[][] {{LaterSize.LARGE}}, EnumSet.of(LaterSize.LARGE)});
        assertThatThrownBy(() -> Encoded.of(Size.SMALL).read(later)).hasMessageContaining("Size.SMALL");
    }

    @Test
    void removedFieldIsSkippedWithoutItsClasses() throws IOException {
        Codecs before = Encoded.codecs(Map.of(UserCodecTest.Money.class, UserCodecTest.MONEY), Map.of());
        Gone gone = new Gone(Size.SMALL, List.of(Samples.exact(), new UserCodecTest.Money(5)));
        Encoded encoded = Encoded.of(new Order(1, "note", 2, 0.5f, gone), before);

        try (URLClassLoader empty = new URLClassLoader(new URL[0], ClassLoader.getPlatformClassLoader())) {
            assertThat(encoded.read(new Codecs(empty, Map.of(), Map.of(Order.class.getName(), LaterOrder.class))
                            .withRenamedFields(dropping(LaterOrder.class, "note", "extra"))))
                    .isEqualTo(new LaterOrder(0.5, false, 2, 1, null));
            assertThatThrownBy(() ->
                            encoded.read(new Codecs(empty, Map.of(), Map.of(Order.class.getName(), Order.class))))
                    .hasMessageContainingAll("JobConfig.renameClass(\"" + Gone.class.getName(), "Order.extra");
        }
    }

    @Test
    void formerNameThatIsStillInUseIsRefused() {
        Codecs codecs = Encoded.codecs(Map.of(), Map.of(Order.class.getName(), LaterOrder.class));
        assertThatThrownBy(() -> Encoded.of(ORDER, codecs)).hasMessageContainingAll("still in use", "LaterOrder");
    }
}
