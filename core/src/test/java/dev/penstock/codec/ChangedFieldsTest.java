package dev.penstock.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.job.JobConfig;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

/** Fields that have another name, or other type arguments, by the time that a checkpoint is read. */
class ChangedFieldsTest {
    record Account(String owner, long total) {}

    record Renamed(String owner, long balance) {}

    record Reused(String owner, long total, long balance) {}

    record Pair<A, B>(A first, B second) {}

    record Narrow(
            Map<Integer, List<Float>> byId,
            Optional<Map.Entry<String, Short>> entry,
            Pair<Integer, Integer> pair,
            Set<Integer> sorted,
            List<Integer> any) {}

    record Wide(
            Map<Long, List<Double>> byId,
            Optional<Map.Entry<String, Integer>> entry,
            Pair<Integer, Long> pair,
            Set<? extends Long> sorted,
            List<?> any) {}

    record Numbers(List<Long> values) {}

    record Texts(List<String> values) {}

    record SmallNumbers(List<Integer> values) {}

    private static Object restore(Object value, Class<?> before, Class<?> after, JobConfig config) {
        return Encoded.of(value)
                .read(Encoded.codecs(Map.of(), Map.of(before.getName(), after))
                        .withRenamedFields(config.getRenamedFields())
                        .forRestore(false));
    }

    private static Object restore(Object value, Class<?> after, JobConfig config) {
        return restore(value, value.getClass(), after, config);
    }

    @Test
    void aClassThatLostAndGainedAFieldIsRefusedUntilTheUserSaysWhichItWas() {
        Account account = new Account("Ann", 5);
        assertThatThrownBy(() -> restore(account, Renamed.class, new JobConfig()))
                .hasMessageContainingAll(
                        "renameField(Renamed.class, \"total\", \"balance\")", "dropField(Renamed.class, \"total\")");
        assertThat(restore(account, Renamed.class, new JobConfig().renameField(Renamed.class, "total", "balance")))
                .isEqualTo(new Renamed("Ann", 5));
        assertThat(restore(account, Renamed.class, new JobConfig().dropField(Renamed.class, "total")))
                .isEqualTo(new Renamed("Ann", 0));
    }

    @Test
    void aRenamingLeavesDataAloneThatWasWrittenAfterIt() {
        JobConfig config = new JobConfig().renameField(Reused.class, "total", "balance");
        assertThat(restore(new Account("Ann", 5), Reused.class, config)).isEqualTo(new Reused("Ann", 0, 5));
        assertThat(restore(new Reused("Ann", 1, 5), Reused.class, config)).isEqualTo(new Reused("Ann", 1, 5));
    }

    @Test
    void aSettingThatDoesNotFitTheClassIsRefusedAtOnce() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new JobConfig().renameField(Renamed.class, "balance", "total"))
                .withMessageContaining("no stored field \"total\"");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new JobConfig().dropField(Renamed.class, "owner"))
                .withMessageContaining("still has");
    }

    @Test
    void numbersWidenAtAnyDepthOfAFieldsType() {
        Narrow narrow = new Narrow(
                Map.of(1, List.of(0.5f)),
                Optional.of(Map.entry("a", (short) 2)),
                new Pair<>(3, 4),
                new TreeSet<>(Set.of(5)),
                List.of(6));
        assertThat(restore(narrow, Wide.class, new JobConfig()))
                .isEqualTo(new Wide(
                        Map.of(1L, List.of(0.5)),
                        Optional.of(Map.entry("a", 2)),
                        new Pair<>(3, 4L),
                        Set.of(5L),
                        List.of(6)));
    }

    @Test
    void theyAlsoWidenOnceAClassIsHot() {
        List<SmallNumbers> many = Collections.nCopies(Fields.REFLECTIVE_CALLS + 10, new SmallNumbers(List.of(1)));
        assertThat((List<?>) restore(many, SmallNumbers.class, Numbers.class, new JobConfig()))
                .last()
                .isEqualTo(new Numbers(List.of(1L)));
    }

    @Test
    void anyOtherChangeOfATypeArgumentIsRefused() {
        for (Class<?> after : List.of(Texts.class, SmallNumbers.class)) {
            assertThatThrownBy(() -> restore(new Numbers(List.of(1L)), after, new JobConfig()))
                    .hasMessageContainingAll("java.lang.Long", "java.util.List<", ".values[0]");
        }
    }
}
