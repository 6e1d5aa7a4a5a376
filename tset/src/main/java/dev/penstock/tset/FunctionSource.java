package dev.penstock.tset;

import dev.penstock.io.ConnectorContext;
import dev.penstock.io.Source;
import dev.penstock.io.Split;
import dev.penstock.io.SplitReader;
import dev.penstock.io.StreamSource;
import dev.penstock.jit.ClassCopies;
import java.util.List;

/** Reads a copy of a {@link SourceFunc} in each task. */
abstract sealed class FunctionSource<T> implements PartitionSource {
    private final SourceFunc<T> function;
    private final Scope scope;

    private FunctionSource(SourceFunc<T> function, Scope scope) {
        this.function = function;
        this.scope = scope;
    }

    @Override
    public String name() {
        return scope.name();
    }

    public List<Split> splits(ConnectorContext context) {
        return PartitionSource.splitsOf(context);
    }

    /** Classes that were shipped with a job are loaded anew for each, and so have a type profile of their own. */
    @SuppressWarnings("unchecked") // A class literal cannot carry the item type.
    public SplitReader<T> open(Split split, ConnectorContext context) throws Exception {
        SourceFunc<T> own = scope.prepare(function, context.index(), context.parallelism());
        boolean ends = this instanceof Source;
        return FunctionReader.class.getModule().equals(ClassCopies.class.getModule())
                ? ClassCopies.instantiate(SplitReader.class, FunctionReader.class, own, ends)
                : new FunctionReader<>(own, ends);
    }

    static final class Bounded<T> extends FunctionSource<T> implements Source<T> {
        Bounded(SourceFunc<T> function, Scope scope) {
            super(function, scope);
        }
    }

    static final class Endless<T> extends FunctionSource<T> implements StreamSource<T> {
        Endless(SourceFunc<T> function, Scope scope) {
            super(function, scope);
        }
    }
}
