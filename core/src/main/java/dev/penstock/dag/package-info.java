/**
 * Jobs as graphs of vertices and edges, for those that need their own operators or routing.
 * A {@link dev.penstock.dag.Dag} becomes the same kind of plan as a pipeline does.
 */
@NullMarked
package dev.penstock.dag;

import org.jspecify.annotations.NullMarked;
