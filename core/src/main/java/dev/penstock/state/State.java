package dev.penstock.state;

/**
 * A handle to one state of the current key and, in a windowed stage, window. It works until the callback that asked for
 * it returns, and throws {@link IllegalStateException} afterwards. State holds no nulls.
 */
public interface State {
    /** Empties the state. A key with no state and no timers takes no memory. */
    void clear();
}
