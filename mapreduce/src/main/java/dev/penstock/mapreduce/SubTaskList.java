package dev.penstock.mapreduce;

import static java.util.Objects.requireNonNull;

import dev.penstock.codec.CodecException;
import dev.penstock.codec.Codecs;
import dev.penstock.codec.Encoder;
import dev.penstock.codec.Schema;
import java.io.Serializable;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The sub-tasks that a job's {@code map} function adds. Each call copies its arguments, and refuses what cannot be stored. */
public final class SubTaskList {
    /** Sub-tasks and their results stay on the heap, and are in every checkpoint. */
    private static final int MAX_SIZE = 5_000_000;

    private final List<SubTask> tasks = new ArrayList<>();
    private final Schema schema;
    private final Encoder encoder;

    SubTaskList(Codecs codecs) {
        this.schema = codecs.newSchema();
        this.encoder = schema.newEncoder();
    }

    /** Adds a sub-task with any properties. */
    public void addTask(String title, Map<String, ? extends Serializable> props) {
        requireNonNull(title, "A sub-task's title must not be null");
        if (tasks.size() == MAX_SIZE) {
            throw new IllegalStateException("A job can have " + MAX_SIZE + " sub-tasks; give each more of the work");
        }
        Map<String, Serializable> copies = new LinkedHashMap<>();
        props.forEach((name, value) -> copies.put(name, copy(title, name, value)));
        tasks.add(new SubTask(tasks.size(), title, Collections.unmodifiableMap(copies)));
    }

    /** Adds a sub-task with one property. */
    public void addSinglePropertyTask(String title, String name, Serializable value) {
        addTask(title, Collections.singletonMap(name, value));
    }

    /** Adds a sub-task with the properties {@code start} and {@code finish}, both inclusive. */
    public void addRangeTask(String title, long start, long finish) {
        addRange(title, start, finish);
    }

    /** A script's bounds may be too large for a long. */
    void addRange(String title, Number start, Number finish) {
        if (big(finish).compareTo(big(start)) < 0) {
            throw new IllegalArgumentException(
                    "Sub-task \"" + title + "\" would finish at " + finish + ", before its start at " + start);
        }
        addTask(title, new TreeMap<>(Map.of("start", start, "finish", finish)));
    }

    private static BigInteger big(Number integer) {
        return integer instanceof BigInteger big ? big : BigInteger.valueOf(integer.longValue());
    }

    /** Adds a sub-task with the property {@code listOfIds}, a list. */
    public void addIdsListTask(String title, Collection<? extends Serializable> ids) {
        addSinglePropertyTask(title, "listOfIds", new ArrayList<>(ids));
    }

    /** The number of sub-tasks so far. */
    public int size() {
        return tasks.size();
    }

    List<SubTask> tasks() {
        return tasks;
    }

    @SuppressWarnings("NullAway") // A null property stays null.
    private Serializable copy(String title, String name, @Nullable Serializable value) {
        try {
            encoder.reset();
            encoder.writeObject(value);
            return (Serializable)
                    schema.newDecoder(encoder.toBytes(), 0, encoder.size()).readObject();
        } catch (CodecException e) {
            throw new IllegalArgumentException(
                    "The property \"" + name + "\" of sub-task \"" + title + "\" cannot be stored. " + e.getMessage(),
                    e);
        }
    }
}
