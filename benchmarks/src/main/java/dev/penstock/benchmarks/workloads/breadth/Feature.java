package dev.penstock.benchmarks.workloads.breadth;

import java.util.function.BiFunction;
import dev.penstock.pipeline.Stage;
import dev.penstock.benchmarks.workloads.breadth.Input.Item;

/** One feature of Penstock in a job whose results are fingerprints, and the same job in plain terms. */
record Feature(String name, BiFunction<Stage<Item>, Input, Stage<Long>> job, Plain plain) {}
