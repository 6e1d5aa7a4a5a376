package dev.penstock.benchmarks.workloads.breadth;

import dev.penstock.benchmarks.workloads.breadth.Input.Item;
import dev.penstock.pipeline.Stage;
import java.util.function.BiFunction;

/** One feature of Penstock in a job whose results are fingerprints, and the same job in plain terms. */
record Feature(String name, BiFunction<Stage<Item>, Input, Stage<Long>> job, Plain plain) {}
