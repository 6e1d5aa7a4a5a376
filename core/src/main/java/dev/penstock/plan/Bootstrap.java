package dev.penstock.plan;

import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Internal: how a command chooses the engine that its program gets from {@code Penstock.bootstrap()}, or watches it. */
public final class Bootstrap {
    private static volatile @Nullable Supplier<Host> hosts;

    private static volatile @Nullable Consumer<Host> watcher;

    private Bootstrap() {}

    /** Has every embedded engine that starts from now on announced here. */
    public static void watch(Consumer<Host> started) {
        watcher = started;
    }

    /** Announces an embedded engine, and returns it. */
    public static Host announce(Host embedded) {
        Consumer<Host> started = watcher;
        if (started != null) {
            started.accept(embedded);
        }
        return embedded;
    }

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
