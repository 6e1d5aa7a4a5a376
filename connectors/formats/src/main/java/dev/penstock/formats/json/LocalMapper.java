package dev.penstock.formats.json;

import static java.util.Objects.requireNonNull;

import dev.penstock.function.SupplierFn;
import java.io.IOException;
import java.io.NotSerializableException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A format's mapper in this process. What travels to a cluster is the way to get it. Threads share it. */
public final class LocalMapper<M> implements Serializable {
    private final SupplierFn<? extends M> maker;
    private transient volatile @Nullable M mapper;

    private LocalMapper(SupplierFn<? extends M> maker) {
        this.maker = maker;
    }

    public static <M> LocalMapper<M> madeBy(SupplierFn<? extends M> maker) {
        return new LocalMapper<>(requireNonNull(maker, "maker"));
    }

    public static <M> LocalMapper<M> of(M mapper) {
        return new LocalMapper<>(new Given<>(requireNonNull(mapper, "mapper")));
    }

    public M get() {
        M known = mapper;
        return known != null ? known : make();
    }

    private synchronized M make() {
        M known = mapper;
        if (known == null) {
            try {
                known = requireNonNull(maker.get(), "the function gave null");
            } catch (Exception e) {
                throw new IllegalStateException("Cannot make the JSON mapper: " + e, e);
            }
            mapper = known;
        }
        return known;
    }

    private static final class Given<M> implements SupplierFn<M> {
        private final M mapper;

        Given(M mapper) {
            this.mapper = mapper;
        }

        @Override
        public M get() {
            return mapper;
        }

        private void writeObject(ObjectOutputStream out) throws IOException {
            try {
                out.defaultWriteObject();
            } catch (NotSerializableException e) {
                throw new IOException(
                        "its JSON mapper cannot be serialized. Pass a function that makes it instead, as in"
                                + " format(Order.class, Mappers::create).",
                        e);
            }
        }
    }
}
