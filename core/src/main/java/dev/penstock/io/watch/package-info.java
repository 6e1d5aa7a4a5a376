/**
 * Internal. Follows growing files through renames, copies, truncation, compression and deletion.
 * It deals in bytes and offsets, and uses nothing of {@code io}, which cuts them into lines.
 */
@NullMarked
package dev.penstock.io.watch;

import org.jspecify.annotations.NullMarked;
