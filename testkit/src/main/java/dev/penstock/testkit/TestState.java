package dev.penstock.testkit;

import static java.util.Objects.requireNonNull;

import dev.penstock.codec.Decoder;
import dev.penstock.engine.checkpoint.StoredState;
import dev.penstock.engine.op.process.ProcessStep;
import dev.penstock.engine.op.process.StateInspector;
import dev.penstock.function.BiConsumerFn;
import dev.penstock.operator.StateReader;
import dev.penstock.plan.Plan;
import dev.penstock.planner.PlannedStage;
import dev.penstock.planner.Planner;
import dev.penstock.state.State;
import dev.penstock.state.StateSpec;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The keyed state of a {@code process} stage at one moment. It is a copy: the job neither changes it nor sees changes. */
public final class TestState {
    private final StateInspector inspector;

    TestState(Plan plan, String stageName, StoredState stored) {
        List<PlannedStage> candidates = Planner.plan(plan, 1, true).stages().stream()
                .filter(stage -> stage.step() instanceof ProcessStep)
                .toList();
        PlannedStage stage = candidates.stream()
                .filter(candidate -> candidate.name().equals(stageName))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "No stage with keyed state is named \"" + stageName + "\"; there are "
                                + candidates.stream().map(PlannedStage::name).toList()));
        StateReader reader =
                Objects.requireNonNullElse(stored.reader(requireNonNull(stage.state()), 0, 1), new NothingStored());
        try {
            this.inspector = new StateInspector(stageName, (ProcessStep) stage.step(), reader);
        } catch (Exception e) {
            throw new IllegalStateException("Cannot read the state of stage \"" + stageName + "\": " + e, e);
        }
    }

    /** A state of a key. It is empty if the key has none. */
    public <S extends State> S get(Object key, StateSpec<S> spec) {
        return inspector.state(key, spec);
    }

    /** A state of a key in the window with this start. The key of an unkeyed stage is null. */
    public <S extends State> S get(@Nullable Object key, long windowStart, StateSpec<S> spec) {
        return inspector.state(key, windowStart, spec);
    }

    /** The number of keys that hold state or timers, for checking that a job frees them. */
    public int keyCount() {
        return inspector.keyCount();
    }

    private record NothingStored() implements StateReader {
        @Override
        public Set<String> tables() {
            return Set.of();
        }

        @Override
        public void keyedWithGroups(String table, BiConsumerFn<Integer, Decoder> block) {}

        @Override
        public List<Decoder> unkeyed(String table) {
            return List.of();
        }

        @Override
        public Path attachment(String name) throws NoSuchFileException {
            throw new NoSuchFileException(name);
        }
    }
}
