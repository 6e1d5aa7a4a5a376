package dev.penstock.simulation;

import dev.penstock.io.Sources;
import dev.penstock.pipeline.Pipeline;
import dev.penstock.pipeline.StreamSourceStage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** An endless, replayable source that a test fills split by split. */
public final class Feed<T> {
    private final List<List<T>> splits = new ArrayList<>();
    private volatile boolean ended;

    /** Creates a source with this many empty splits. */
    public Feed(int splitCount) {
        for (int i = 0; i < splitCount; i++) {
            splits.add(Collections.synchronizedList(new ArrayList<>()));
        }
    }

    /** Appends to a split. */
    @SafeVarargs
    public final void add(int split, T... items) {
        for (T item : items) {
            splits.get(split).add(item);
        }
    }

    /** Ends all splits after what they hold. */
    public void end() {
        ended = true;
    }

    /** Reads the splits in a pipeline. */
    public StreamSourceStage<T> readIn(Pipeline pipeline) {
        return pipeline.readFrom(Sources.<int[]>builder("feed", splits.size(), (context, split) -> new int[] {split, 0})
                .<Integer>replay(cursor -> cursor[1], (cursor, position) -> cursor[1] = position)
                .<T>endless((cursor, out) -> {
                    boolean last = ended;
                    List<T> split = splits.get(cursor[0]);
                    if (cursor[1] < split.size()) {
                        out.add(split.get(cursor[1]++));
                    } else if (last) {
                        out.finish();
                    }
                }));
    }
}
