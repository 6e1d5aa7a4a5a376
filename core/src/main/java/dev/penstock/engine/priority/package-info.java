/**
 * Inputs that wait for others: the one mechanism behind edge priorities, and the hash join that is built on it.
 * A waiting input is left unread where that is safe, and buffered where it is not.
 */
@NullMarked
package dev.penstock.engine.priority;

import org.jspecify.annotations.NullMarked;
