/**
 * Internal: the records that a write-ahead sink keeps in checkpoints, and their delivery in transactions.
 */
@NullMarked
package dev.penstock.io.writeahead;

import org.jspecify.annotations.NullMarked;
