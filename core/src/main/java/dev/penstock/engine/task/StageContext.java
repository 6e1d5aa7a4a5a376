package dev.penstock.engine.task;

import dev.penstock.codec.Codecs;
import dev.penstock.engine.memory.LentFiles;
import dev.penstock.io.ConnectorContext;
import dev.penstock.io.TemporaryFiles;
import dev.penstock.planner.PlannedStage;
import dev.penstock.storage.Disk;
import java.time.InstantSource;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.ConcurrentMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a connector may know of its stage, task and job. */
sealed class StageContext implements ConnectorContext permits UnitContext {
    final Environment environment;
    final PlannedStage stage;
    private final int index;
    private final int parallelism;
    private final Runnable wake;

    StageContext(Environment environment, PlannedStage stage, int index, int parallelism, Runnable wake) {
        this.environment = environment;
        this.stage = stage;
        this.index = index;
        this.parallelism = parallelism;
        this.wake = wake;
    }

    @Override
    public String stageName() {
        return stage.name();
    }

    @Override
    public int index() {
        return index;
    }

    @Override
    public int members() {
        return environment.members();
    }

    @Override
    public int parallelism() {
        return parallelism;
    }

    @Override
    public @Nullable Object parameter(String key) {
        return environment.job().get(key);
    }

    @Override
    public UUID runId() {
        return environment.runId();
    }

    @Override
    public long execution() {
        return environment.execution();
    }

    @Override
    public boolean isCheckpointing() {
        return environment.restored() != null;
    }

    @Override
    public InstantSource clock() {
        return environment.scheduler().clock();
    }

    @Override
    public Disk disk() {
        return environment.disk();
    }

    @Override
    public TemporaryFiles temporaryFiles() {
        return new LentFiles(environment.spill());
    }

    @Override
    public <K, V> ConcurrentMap<K, V> map(String name) {
        return environment.host().map(name);
    }

    @Override
    public <T> List<T> list(String name) {
        return environment.host().list(name);
    }

    @Override
    public <S> S shared(Class<S> type, Supplier<S> create) {
        return type.cast(environment.shared().computeIfAbsent(List.of(stage.id(), type), key -> create.get()));
    }

    @Override
    public Codecs codecs() {
        return environment.codecs();
    }

    @Override
    public void wake() {
        wake.run();
    }
}
