package dev.penstock.job;

import static java.util.Objects.requireNonNull;

import dev.penstock.codec.Codec;
import dev.penstock.codec.Codecs;
import dev.penstock.internal.Millis;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Settings of one job. Submission takes a copy, so later changes do not reach the job. */
public final class JobConfig implements Serializable {
    /** What the name of a system property starts with if it gives all jobs a default parameter. */
    public static final String PARAMETER_PREFIX = "penstock.param.";

    /** A cluster's job records hold this class. */
    private static final long serialVersionUID = 1511986829877259922L;

    private @Nullable String name;
    private @Nullable String checkpointDirectory;
    private Duration checkpointInterval = Duration.ofSeconds(10);
    private @Nullable Integer restartLimit;
    private @Nullable Instant eventTimeRewind;
    private boolean afresh;
    private boolean withoutCheckpoints;
    private boolean mixedKeyTypes;
    private final Set<String> jars = new LinkedHashSet<>();
    private final Set<String> discardedStages = new LinkedHashSet<>();
    private final Map<String, Class<?>> renamedClasses = new HashMap<>();
    private final Map<Class<?>, Map<String, String>> renamedFields = new HashMap<>();
    private final Map<Class<?>, Codec<?>> codecs = new HashMap<>(Map.of(Failure.class, new FailureCodec()));
    private final Map<String, Object> parameters = new HashMap<>();

    /** Names the job. Together with the checkpoint directory, the name says which checkpoint it resumes. */
    public JobConfig setName(String name) {
        if (name.isBlank()) {
            throw new IllegalArgumentException("A job's name must not be blank");
        }
        this.name = name;
        return this;
    }

    /** Turns checkpoints on. They go to a subdirectory named after the job, so jobs can share {@code directory}. */
    public JobConfig setCheckpointDirectory(Path directory) {
        this.checkpointDirectory = directory.toAbsolutePath().toString();
        this.withoutCheckpoints = false;
        return this;
    }

    /** Turns checkpoints off, which a cluster takes by default. The job then fails on any fault, or if a member is lost. */
    public JobConfig withoutCheckpoints() {
        this.checkpointDirectory = null;
        this.withoutCheckpoints = true;
        return this;
    }

    /**
     * Ships a jar or a directory of classes to a cluster's members, beside the submitter's class path, which is shipped
     * anyway. An embedded job has the classes of the thread that submits it.
     */
    public JobConfig addJar(Path jar) {
        if (Files.notExists(jar)) {
            throw new IllegalArgumentException("Cannot add " + jar + " to the job: there is no such file");
        }
        jars.add(jar.toAbsolutePath().toString());
        return this;
    }

    /** Sets the time from the end of one checkpoint to the start of the next. The default is ten seconds. */
    public JobConfig setCheckpointInterval(Duration interval) {
        Millis.positive("The checkpoint interval", interval);
        this.checkpointInterval = interval;
        return this;
    }

    /**
     * Sets how often in a row the job restarts without getting further before it fails. The default is 5 (three seconds
     * of backoff) when a function fails on an item, and 15 (over three minutes) when a connector or the disk fails.
     */
    public JobConfig setRestartLimit(int restarts) {
        if (restarts < 0) {
            throw new IllegalArgumentException("The restart limit must not be negative, but is " + restarts);
        }
        this.restartLimit = restarts;
        return this;
    }

    /** Drops the job's checkpoint at this submission, unless that is refused, and starts from the beginning. */
    public JobConfig startAfresh() {
        this.afresh = true;
        return this;
    }

    /** Drops what the checkpoint holds for the stage of this name at this submission. */
    public JobConfig discardState(String stage) {
        discardedStages.add(requireNonNull(stage));
        return this;
    }

    /**
     * Takes the checkpoint's event time back to {@code time} wherever it is later, and keeps all state: the way back for a
     * job that wrong timestamps have carried into the future. It happens once for each value of {@code time}.
     */
    public JobConfig rewindEventTime(Instant time) {
        Millis.timestamp(time.toEpochMilli());
        this.eventTimeRewind = time;
        return this;
    }

    /** Reads what the checkpoint stored under the class name {@code oldName} as {@code newClass}. */
    public JobConfig renameClass(String oldName, Class<?> newClass) {
        renamedClasses.put(requireNonNull(oldName), requireNonNull(newClass));
        return this;
    }

    /**
     * Reads what the checkpoint stored in the field {@code oldName} into the field {@code newName} of {@code type}. A class
     * that has both lost and gained a field is refused until this or {@link #dropField} says what became of the old one.
     */
    public JobConfig renameField(Class<?> type, String oldName, String newName) {
        if (!Codecs.hasField(type, newName)) {
            throw new IllegalArgumentException(type.getName() + " has no stored field \"" + newName + "\"");
        }
        return changeField(type, oldName, newName);
    }

    /** Says that a field which {@code type} no longer has was removed, and not renamed. */
    public JobConfig dropField(Class<?> type, String oldName) {
        if (Codecs.hasField(type, oldName)) {
            throw new IllegalArgumentException(
                    type.getName() + " still has the field \"" + oldName + "\". Remove or rename it first.");
        }
        return changeField(type, oldName, Codecs.DROPPED);
    }

    private JobConfig changeField(Class<?> type, String oldName, String newName) {
        Map<String, String> changes = new HashMap<>(renamedFields.getOrDefault(type, Map.of()));
        changes.put(requireNonNull(oldName), newName);
        renamedFields.put(type, Map.copyOf(changes));
        return this;
    }

    /**
     * Says that the job uses values such as {@code 7}, {@code 7L} and {@code "7"} as different keys or set elements on
     * purpose. Otherwise one that follows a restore of the other counts as a change of type, and fails the job.
     */
    public JobConfig allowMixedKeyTypes() {
        this.mixedKeyTypes = true;
        return this;
    }

    /** Says how to store a type that has no built-in encoding. */
    public <T> JobConfig addCodec(Class<T> type, Codec<T> codec) {
        codecs.put(requireNonNull(type), requireNonNull(codec));
        return this;
    }

    /** Sets a parameter that the job's connectors and processors can read. */
    public JobConfig put(String key, Object value) {
        parameters.put(requireNonNull(key), requireNonNull(value));
        return this;
    }

    /** A parameter; failing that, the system property {@code penstock.param.KEY}, which {@code run --param} sets. */
    public @Nullable Object get(String key) {
        Object value = parameters.get(key);
        return value != null ? value : System.getProperty(PARAMETER_PREFIX + key);
    }

    public @Nullable String getName() {
        return name;
    }

    public @Nullable Path getCheckpointDirectory() {
        return checkpointDirectory == null ? null : Path.of(checkpointDirectory);
    }

    public boolean isWithoutCheckpoints() {
        return withoutCheckpoints;
    }

    public List<Path> getJars() {
        return jars.stream().map(Path::of).toList();
    }

    public Duration getCheckpointInterval() {
        return checkpointInterval;
    }

    public @Nullable Integer getRestartLimit() {
        return restartLimit;
    }

    public @Nullable Instant getEventTimeRewind() {
        return eventTimeRewind;
    }

    public boolean isStartingAfresh() {
        return afresh;
    }

    public Set<String> getDiscardedStages() {
        return Set.copyOf(discardedStages);
    }

    public Map<String, Class<?>> getRenamedClasses() {
        return Map.copyOf(renamedClasses);
    }

    /** For each class, the new names of its fields by their old ones. That of a dropped field is empty. */
    public Map<Class<?>, Map<String, String>> getRenamedFields() {
        return Map.copyOf(renamedFields);
    }

    public boolean isAllowingMixedKeyTypes() {
        return mixedKeyTypes;
    }

    public Map<Class<?>, Codec<?>> getCodecs() {
        return Map.copyOf(codecs);
    }

    /** An independent copy. It holds the parameters that system properties give, which another process would not see. */
    public JobConfig copy() {
        JobConfig copy = new JobConfig();
        copy.name = name;
        copy.checkpointDirectory = checkpointDirectory;
        copy.checkpointInterval = checkpointInterval;
        copy.restartLimit = restartLimit;
        copy.eventTimeRewind = eventTimeRewind;
        copy.afresh = afresh;
        copy.withoutCheckpoints = withoutCheckpoints;
        copy.jars.addAll(jars);
        copy.discardedStages.addAll(discardedStages);
        copy.renamedClasses.putAll(renamedClasses);
        copy.renamedFields.putAll(renamedFields);
        copy.mixedKeyTypes = mixedKeyTypes;
        copy.codecs.putAll(codecs);
        Properties properties = System.getProperties();
        for (String property : properties.stringPropertyNames()) {
            if (property.startsWith(PARAMETER_PREFIX)) {
                copy.parameters.put(property.substring(PARAMETER_PREFIX.length()), properties.get(property));
            }
        }
        copy.parameters.putAll(parameters);
        return copy;
    }
}
