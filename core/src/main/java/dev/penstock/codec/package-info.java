/**
 * What the engine knows of a user's class: the hash and equality of a key, and the encoding of a value.
 * Both depend on content alone, and stay the same in every JVM and release.
 */
@NullMarked
package dev.penstock.codec;

import org.jspecify.annotations.NullMarked;
