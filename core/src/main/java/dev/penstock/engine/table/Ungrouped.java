package dev.penstock.engine.table;

import dev.penstock.codec.Decoder;
import dev.penstock.codec.Encoder;
import dev.penstock.function.BiConsumerFn;
import dev.penstock.operator.StateReader;
import dev.penstock.operator.StateWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;

/**
 * Stores keyed tables whose keys say nothing of which task needs them. They are still written as changes, but outside the
 * key groups, so any task can read one whole. A prefix on the names tells one writer's tables from another's.
 */
public final class Ungrouped {
    private Ungrouped() {}

    /** Wraps a writer. Set {@code everything} if the last snapshot does not hold the tables in this form. */
    public static StateWriter writer(StateWriter out, String prefix, boolean everything) {
        return new Writer(out, prefix, everything || out.needsEverything());
    }

    /** Wraps a reader. */
    public static StateReader reader(StateReader in, String prefix) {
        return new Reader(in, prefix);
    }

    private record Writer(StateWriter out, String prefix, boolean needsEverything) implements StateWriter {
        @Override
        public IntFunction<Encoder> keyed(String table, boolean whole) {
            IntFunction<Encoder> groups = out.keyed(prefix + table, whole);
            return group -> groups.apply(KeyGroups.COUNT + group); // Every task reads the blocks behind the last group.
        }

        @Override
        public Encoder unkeyed(String table) {
            return out.unkeyed(prefix + table);
        }

        @Override
        public void attach(String name, Path file) {
            out.attach(name, file);
        }
    }

    private record Reader(StateReader in, String prefix) implements StateReader {
        @Override
        public Set<String> tables() {
            return in.tables().stream()
                    .filter(table -> table.startsWith(prefix))
                    .map(table -> table.substring(prefix.length()))
                    .collect(Collectors.toSet());
        }

        @Override
        public void keyedWithGroups(String table, BiConsumerFn<Integer, Decoder> block) throws Exception {
            in.keyedWithGroups(prefix + table, (shared, decoder) -> block.accept(shared - KeyGroups.COUNT, decoder));
        }

        @Override
        public List<Decoder> unkeyed(String table) throws Exception {
            return in.unkeyed(prefix + table);
        }

        @Override
        public Path attachment(String name) throws Exception {
            return in.attachment(name);
        }
    }
}
