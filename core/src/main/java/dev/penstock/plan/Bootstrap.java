package dev.penstock.plan;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Internal: how a command chooses the engine that its program gets from {@code Penstock.bootstrap()}. */
public final class Bootstrap {
    private static volatile @Nullable Supplier<Host> hosts;

    private Bootstrap() {}

    /** Has every later call take its host from here. */
    public static void set(Supplier<Host> supplier) {
        hosts = supplier;
    }

    /** Whether a command has chosen. */
    public static boolean isSet() {
        return hosts != null;
    }

    /** A host of the command's choice, or null if no command has chosen. */
    public static @Nullable Host newHost() {
        Supplier<Host> supplier = hosts;
        return supplier == null ? null : supplier.get();
    }
}
