package dev.penstock.engine.checkpoint;

import static java.util.Objects.requireNonNull;

import dev.penstock.codec.Codecs;
import dev.penstock.codec.Decoder;
import dev.penstock.codec.key.KeyTypes;
import dev.penstock.engine.table.KeyGroups;
import dev.penstock.function.BiConsumerFn;
import dev.penstock.function.ConsumerFn;
import dev.penstock.operator.StateReader;
import dev.penstock.plan.StateId;
import dev.penstock.storage.CheckpointException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** The state in one manifest, for reading. Any thread may use it. */
public final class StoredState {
    private final CheckpointDirectory directory;
    private final Codecs codecs;
    private final Map<String, Map<String, List<Section>>> tablesByStage = new HashMap<>();

    /** Indexes a manifest. */
    public StoredState(CheckpointDirectory directory, Manifest manifest, Codecs codecs) {
        this.directory = directory;
        this.codecs = codecs;
        for (Section section : manifest.sections()) {
            tablesByStage
                    .computeIfAbsent(section.stage(), stage -> new LinkedHashMap<>())
                    .computeIfAbsent(section.table(), table -> new ArrayList<>())
                    .add(section);
        }
    }

    /** The reader for task {@code index} of a stage's {@code tasks}, or null if nothing is stored for the stage. */
    public @Nullable StateReader reader(StateId stage, int index, int tasks) {
        Map<String, List<Section>> tables = tablesByStage.get(stage.id());
        return tables == null ? null : new Reader(tables, index, tasks);
    }

    /** Reads every table and checks its checksums, without decoding it. */
    public void verify() throws Exception {
        for (Map<String, List<Section>> tables : tablesByStage.values()) {
            Reader reader = new Reader(tables, 0, 1);
            for (String table : tables.keySet()) {
                if (table.startsWith(EncodedTable.ATTACHED)) {
                    reader.attachment(table.substring(EncodedTable.ATTACHED.length()));
                } else {
                    reader.keyed(table, block -> {});
                }
            }
        }
    }

    private final class Reader implements StateReader {
        private final Map<String, List<Section>> tables;
        private final int index;
        private final int tasks;
        private final KeyTypes keyTypes = new KeyTypes();

        Reader(Map<String, List<Section>> tables, int index, int tasks) {
            this.tables = tables;
            this.index = index;
            this.tasks = tasks;
        }

        @Override
        public Set<String> tables() {
            return Collections.unmodifiableSet(tables.keySet());
        }

        @Override
        public void keyedWithGroups(String table, BiConsumerFn<Integer, Decoder> block) throws Exception {
            for (Section section : tables.getOrDefault(table, List.of())) {
                DataFile.read(directory, section, codecs, this::isOwn, block);
            }
        }

        @Override
        public void anyBlock(String table, ConsumerFn<Decoder> block) throws Exception {
            AtomicBoolean isFirst = new AtomicBoolean(true);
            for (Section section : tables.getOrDefault(table, List.of())) {
                if (isFirst.get()) {
                    DataFile.read(
                            directory,
                            section,
                            codecs,
                            group -> isFirst.getAndSet(false),
                            (group, in) -> block.accept(in));
                }
            }
        }

        @Override
        public KeyTypes keyTypes() {
            return keyTypes;
        }

        @Override
        public Path attachment(String name) throws IOException {
            Section section =
                    requireNonNull(tables.get(EncodedTable.ATTACHED + name)).get(0);
            String file = section.file();
            if (!directory.store.exists(file) || directory.store.size(file) < section.bytes()) {
                throw CheckpointException.damaged(directory.path().resolve(file), "it is missing or cut short");
            }
            return directory.store.localFile(file);
        }

        private boolean isOwn(int group) {
            return group >= EncodedTable.UNKEYED || KeyGroups.owner(group, tasks) == index;
        }

        @Override
        public List<Decoder> unkeyed(String table) throws Exception {
            List<Decoder> decoders = new ArrayList<>();
            keyed(table, decoders::add);
            return decoders;
        }
    }
}
