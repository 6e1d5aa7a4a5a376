package dev.penstock.tset;

import static java.util.Objects.requireNonNull;

import dev.penstock.dag.AbstractProcessor;
import dev.penstock.dag.ProcessorContext;
import dev.penstock.function.Fn;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Maps with one task's copy of a {@link TFunction}, which {@code bind} turns into a mapper. */
final class PreparedMapper<F extends Serializable, T> extends AbstractProcessor {
    private final F template;
    private final Fn<F, Fn<T, ?>> bind;
    private final Scope scope;
    private @Nullable TFunction function;
    private @Nullable Fn<T, ?> mapper;

    PreparedMapper(F template, Fn<F, Fn<T, ?>> bind, Scope scope) {
        this.template = template;
        this.bind = bind;
        this.scope = scope;
    }

    @Override
    @SuppressWarnings("unchecked") // A copy has the class of its template.
    protected void init(ProcessorContext context) throws Exception {
        function = scope.prepare((TFunction) template, context.index(), context.parallelism());
        mapper = bind.apply((F) function);
    }

    @Override
    @SuppressWarnings("unchecked") // The set's type says what its items are.
    protected boolean tryProcess(int ordinal, Object item) throws Exception {
        Object result = requireNonNull(mapper).apply((T) item);
        if (result != null) {
            emit(result);
        }
        return true;
    }

    @Override
    public void close() throws Exception {
        if (function != null) {
            function.close();
        }
    }
}
