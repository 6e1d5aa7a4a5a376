/** Map-reduce jobs in Java or JavaScript: a list of sub-tasks that run in parallel and survive a crash. */
@NullMarked
package dev.penstock.mapreduce;

import org.jspecify.annotations.NullMarked;
