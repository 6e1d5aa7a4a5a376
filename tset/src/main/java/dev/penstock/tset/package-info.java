/**
 * Worker jobs: a class that describes its work as TSets, and the processes that it runs on. Each action on a set
 * becomes one pipeline.
 */
@NullMarked
package dev.penstock.tset;

import org.jspecify.annotations.NullMarked;
