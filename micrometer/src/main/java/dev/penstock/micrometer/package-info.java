/**
 * Jobs' metrics as Micrometer's meters. Which figures there are is decided by {@link dev.penstock.job.Measurement}.
 */
@NullMarked
package dev.penstock.micrometer;

import org.jspecify.annotations.NullMarked;
