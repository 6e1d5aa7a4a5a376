/** The Nexmark auction site: its generator, and fifteen of its queries on each engine. */
@NullMarked
package dev.penstock.benchmarks.workloads.nexmark;

import org.jspecify.annotations.NullMarked;
