/** The queue behind timers, expiry and the closing of windows: keys that are to be looked at again at a time. */
@NullMarked
package dev.penstock.engine.alarm;

import org.jspecify.annotations.NullMarked;
