/**
 * For each engine: how it is configured and started, its generated source, its checksum sink,
 * and the unrelated pipelines that it runs before it is measured.
 */
@NullMarked
package dev.penstock.benchmarks.engines;

import org.jspecify.annotations.NullMarked;
