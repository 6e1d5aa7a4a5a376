/**
 * The web page that shows and controls an engine's jobs, and the same figures as JSON and for Prometheus.
 * It reads them through {@link dev.penstock.job.Job} alone, so it works alike on an embedded engine and a cluster.
 */
@NullMarked
package dev.penstock.dashboard;

import org.jspecify.annotations.NullMarked;
