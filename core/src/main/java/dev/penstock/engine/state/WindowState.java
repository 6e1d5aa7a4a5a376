package dev.penstock.engine.state;

import static java.util.Objects.requireNonNull;

import dev.penstock.engine.window.OpenWindow;
import org.jspecify.annotations.Nullable;

/** The states and timers of a key in one window. */
final class WindowState extends KeyState {
    private @Nullable OpenWindow window;

    /** Makes the state that a window holds that window's own, and returns it. */
    static WindowState attach(OpenWindow window) {
        WindowState state = (WindowState) window.value();
        state.window = window;
        state.copy(window);
        return state;
    }

    OpenWindow window() {
        return requireNonNull(window);
    }
}
