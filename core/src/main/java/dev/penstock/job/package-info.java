/**
 * A submitted job as its user sees it: configuration, status, metrics and failures.
 * Plain data and the {@link dev.penstock.job.Job} handle; nothing here runs anything.
 */
@NullMarked
package dev.penstock.job;

import org.jspecify.annotations.NullMarked;
