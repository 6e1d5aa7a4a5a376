/**
 * Internal: the immutable description of a job that every front end builds and every host runs.
 * With it come the contracts that operators and hosts implement.
 */
@NullMarked
package dev.penstock.plan;

import org.jspecify.annotations.NullMarked;
