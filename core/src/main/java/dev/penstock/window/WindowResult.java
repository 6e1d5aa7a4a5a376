package dev.penstock.window;

import dev.penstock.codec.StoredName;
import org.jspecify.annotations.Nullable;

/**
 * The result of one window for one key.
 *
 * @param key the key; null in an unkeyed stage
 * @param start the window's first millisecond or, in a count window, the number of the key's items before it
 * @param end the first millisecond, or item number, after the window
 * @param early whether the window is still open, so that a later result will replace this one
 */
@StoredName("window.WindowResult")
public record WindowResult<K extends @Nullable Object, R>(K key, long start, long end, R result, boolean early) {}
