/**
 * The one owner of keyed state. A {@code KeyedStore} prefetches rows, tracks their changes, knows when each is due, and
 * saves and restores them; an operator only says what a row holds, in a {@code RowFormat}.
 */
@NullMarked
package dev.penstock.engine.store;

import org.jspecify.annotations.NullMarked;
