/**
 * Word count of text files, as a pipeline and as a graph of processors:
 * reading, tokenizing, and an aggregate by string keys that outgrows the CPU's caches.
 */
@NullMarked
package dev.penstock.benchmarks.workloads.wordcount;

import org.jspecify.annotations.NullMarked;
