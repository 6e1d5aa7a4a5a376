/**
 * The fluent, typed front end: sources, stages and sinks.
 * It only builds a plan; nothing runs until the pipeline is submitted.
 */
@NullMarked
package dev.penstock.pipeline;

import org.jspecify.annotations.NullMarked;
