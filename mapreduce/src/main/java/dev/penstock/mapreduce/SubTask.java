package dev.penstock.mapreduce;

import dev.penstock.codec.StoredName;
import java.io.Serializable;
import java.util.Map;

/**
 * One piece of a job's work.
 *
 * @param index its place in the order added, from 0
 */
@StoredName("mapreduce.SubTask")
public record SubTask(int index, String title, Map<String, Serializable> props) {}
