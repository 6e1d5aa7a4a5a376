package dev.penstock.simulation;

import dev.penstock.job.EngineConfig;
import dev.penstock.pipeline.KeyedStage;
import dev.penstock.pipeline.Pipeline;
import dev.penstock.storage.Disk;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Predicate;

/** The random pipeline of one seed, with its input and the output that it must give. */
final class Scenario {
    private static final int MAX_OPERATIONS = 5;

    /** A branch with more items than this grows no further, which keeps a seed cheap. */
    private static final int MAX_ITEMS = 200;

    final Pipeline pipeline = Pipeline.create();
    final World world = new World();
    final List<Output> outputs = new ArrayList<>();
    final List<String> operations = new ArrayList<>();
    private final SplittableRandom random;
    private final List<Branch> branches = new ArrayList<>();
    private final List<Branch> unread = new ArrayList<>();

    Scenario(long seed) {
        random = new SplittableRandom(seed);
        Branch last = add(Inputs.any(this));
        for (int left = between(1, MAX_OPERATIONS); left > 0; left--) {
            Branch in = oneIn(6) ? pick(branches) : last;
            if (in.items().size() <= MAX_ITEMS) {
                Operation operation = pick(Operation.ALL.stream()
                        .filter(candidate -> candidate.fits().test(in))
                        .toList());
                operations.add(operation.name());
                unread.remove(in);
                last = add(operation.extend().apply(in, this));
            }
        }
        for (Branch branch : unread) {
            outputs.add(new Output(branch, this, outputs.size()));
        }
    }

    private Branch add(Branch branch) {
        branches.add(branch);
        unread.add(branch);
        return branch;
    }

    /** A second input for an operation: an earlier branch, which makes a diamond, or a new source. */
    Branch another(Predicate<Branch> fits) {
        Branch other = oneIn(2) ? pick(branches) : add(Inputs.any(this));
        unread.remove(other);
        if (fits.test(other)) {
            return other;
        }
        unread.add(other);
        return another(fits);
    }

    KeyedStage<Object, Item> keyed(Branch branch) {
        return branch.stage().groupingKey(pick(List.of(Keying.values())));
    }

    /** Settings for an engine, often so small that tasks have to pause and operators to spill. */
    EngineConfig engine() {
        return new EngineConfig()
                .setThreads(oneIn(20) ? 7 : between(1, 3))
                .setBatchSize(pick(List.of(1, 2, 5, 1024)))
                .setQueueSize(pick(List.of(1, 2, 16)))
                .setMemoryBudget(pick(List.of(1, 1, 3000, 1 << 30)))
                .setSpillDirectory(Path.of("/simulated/spill"));
    }

    boolean isBounded() {
        return branches.stream().allMatch(Branch::bounded);
    }

    void verify(Disk disk) throws IOException {
        for (Output output : outputs) {
            output.verify(disk);
        }
    }

    int between(int least, int most) {
        return random.nextInt(least, most + 1);
    }

    boolean oneIn(int chances) {
        return random.nextInt(chances) == 0;
    }

    <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    @Override
    public String toString() {
        return operations + "\n" + pipeline.explain();
    }
}
