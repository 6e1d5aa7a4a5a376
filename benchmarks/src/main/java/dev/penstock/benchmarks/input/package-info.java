/**
 * Seeded input that several workloads share.
 * Item {@code i} depends on {@code i} alone, so every engine sees the same items however it divides them.
 */
@NullMarked
package dev.penstock.benchmarks.input;

import org.jspecify.annotations.NullMarked;
