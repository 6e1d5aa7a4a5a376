package dev.penstock.mapreduce;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A function that a program hands to a script. Several threads call it, in the processes that run the job. */
@FunctionalInterface
public interface ScriptService extends Serializable {
    /** Takes and gives maps with string keys, lists, strings, numbers, booleans and null. The script can catch what it throws. */
    @Nullable
    Object call(List<@Nullable Object> arguments) throws Exception;
}
