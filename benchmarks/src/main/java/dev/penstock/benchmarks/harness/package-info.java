/**
 * What a workload is made of, and how one is timed and checked.
 * Nothing here knows an engine's API.
 */
@NullMarked
package dev.penstock.benchmarks.harness;

import org.jspecify.annotations.NullMarked;
