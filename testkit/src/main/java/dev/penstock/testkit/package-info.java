/**
 * Tests for your jobs, with no threads and no sleeps. {@link dev.penstock.testkit.TestDriver} runs the real plan
 * on the calling thread, under a seeded schedule, a manual clock and a simulated disk.
 */
@NullMarked
package dev.penstock.testkit;

import org.jspecify.annotations.NullMarked;
