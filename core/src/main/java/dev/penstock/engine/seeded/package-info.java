/**
 * A scheduler and a disk that one seed decides, for running the real engine on the calling thread.
 * A run that fails replays exactly from its seed.
 */
@NullMarked
package dev.penstock.engine.seeded;

import org.jspecify.annotations.NullMarked;
