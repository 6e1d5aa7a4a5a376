/**
 * The way in: {@link dev.penstock.Penstock} starts an engine and submits jobs to it.
 * Build those jobs with {@link dev.penstock.pipeline.Pipeline}.
 */
@NullMarked
package dev.penstock;

import org.jspecify.annotations.NullMarked;
