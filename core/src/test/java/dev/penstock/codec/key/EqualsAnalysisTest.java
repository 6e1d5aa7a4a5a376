package dev.penstock.codec.key;

import static dev.penstock.codec.key.KeysTest.assertSameKey;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;

@SuppressWarnings({"EqualsHashCode", "overrides", "EqualsGetClass", "EqualsWrongThing"
}) // Odd equals methods on purpose.
class EqualsAnalysisTest {
    static class Entity {
        final long id;
        int cachedHash;

        Entity(long id) {
            this.id = id;
        }

        long id() {
            return id;
        }

        @Override
        public boolean equals(Object o) {
            return o instanceof Entity other && hashCode() == other.hashCode() && id() == other.id();
        }

        @Override
        public int hashCode() {
            cachedHash = Long.hashCode(id);
            return cachedHash;
        }
    }

    static final class Proxy extends Entity {
        Proxy(long id) {
            super(id);
        }
    }

    static final class Styles extends Entity {
        String name;
        String nickname;
        double weight;
        float height;
        int[] scores;
        int age;
        boolean active;
        Object ignored;

        Styles() {
            super(1);
        }

        @Override
        public boolean equals(Object o) {
            if (this == o) {
                return true;
            }
            if (o == null || getClass() != o.getClass() || !super.equals(o)) {
                return false;
            }
            Styles other = (Styles) o;
            Object mine = name;
            Object theirs = other.name;
            if (mine == null ? theirs != null : !mine.equals(theirs)) {
                return false;
            }
            return Objects.equals(nickname, other.nickname)
                    && Double.compare(weight, other.weight) == 0
                    && Float.floatToIntBits(height) == Float.floatToIntBits(other.height)
                    && Arrays.equals(scores, other.scores)
                    && age == other.age
                    && active == other.active;
        }
    }

    record ById(String id, String note) {
        @Override
        public final boolean equals(Object o) {
            return o instanceof ById other && id.equals(other.id);
        }
    }

    record AnyCase(String name) {
        @Override
        public boolean equals(Object o) {
            return o instanceof AnyCase other && name.equalsIgnoreCase(other.name);
        }
    }

    record Undirected(int a, int b) {
        @Override
        public boolean equals(Object o) {
            return o instanceof Undirected e && ((a == e.a && b == e.b) || (a == e.b && b == e.a));
        }
    }

    record IdOrName(String id, String name) {
        @Override
        public boolean equals(Object o) {
            return o instanceof IdOrName other && (id != null ? id.equals(other.id) : name.equals(other.name));
        }
    }

    record Rounded(long millis) {
        @Override
        public boolean equals(Object o) {
            return o instanceof Rounded other && millis / 1000 == other.millis / 1000;
        }
    }

    record Identity(int value) {
        @Override
        public boolean equals(Object o) {
            return this == o;
        }
    }

    @Test
    void fieldThatEqualsIgnoresDoesNotSplitAKey() {
        Entity hashed = new Entity(7);
        assertThat(hashed.hashCode()).isEqualTo(hashed.cachedHash);
        assertSameKey(hashed, new Entity(7));
        assertSameKey(new ById("a", "first"), new ById("a", "second"));
        assertThat(Keys.equal(new ById("a", "x"), new ById("b", "x"))).isFalse();
    }

    @Test
    void subclassThatInheritsEqualsIsTheSameKey() {
        assertSameKey(new Entity(7), new Proxy(7));
        assertThat(Keys.equal(new Entity(7), new Proxy(8))).isFalse();
    }

    @Test
    void usualStylesOfEqualsAreUnderstood() {
        assertThat(EqualsAnalysis.comparedFields(Styles.class))
                .extracting(Field::getName)
                .containsExactly("active", "age", "height", "id", "name", "nickname", "scores", "weight");
    }

    @Test
    void equalsThatIsMoreThanAComparisonOfFieldsIsRefused() {
        Map.of(
                        new AnyCase("a"), "calls equalsIgnoreCase",
                        new Undirected(1, 2), "other than its counterpart",
                        new IdOrName("a", "b"), "field id as a special case",
                        new Rounded(1), "computes",
                        new Identity(1), "does not compare its fields")
                .forEach((key, reason) -> assertThatThrownBy(() -> Keys.hash(key))
                        .isInstanceOf(IllegalArgumentException.class)
                        .hasMessageContainingAll(key.getClass().getName(), reason, "Key by"));
    }
}
