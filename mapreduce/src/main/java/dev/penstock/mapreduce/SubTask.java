package dev.penstock.mapreduce;

import java.io.Serializable;
import java.util.Map;

/**
 * One piece of a job's work.
 *
 * @param index its place in the order added, from 0
 */
public record SubTask(int index, String title, Map<String, Serializable> props) {}
