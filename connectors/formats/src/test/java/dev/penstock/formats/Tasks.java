package dev.penstock.formats;

import dev.penstock.io.ConnectorContext;
import dev.penstock.io.TemporaryFiles;
import dev.penstock.storage.Disk;
import java.time.InstantSource;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.ConcurrentMap;

/** The context for driving a file source by hand, which asks only for the number of tasks. */
record Tasks(int parallelism) implements ConnectorContext {
    @Override
    public String stageName() {
        return "test";
    }

    @Override
    public int index() {
        return 0;
    }

    @Override
    public Object parameter(String key) {
        return null;
    }

    @Override
    public UUID runId() {
        return new UUID(0, 0);
    }

    @Override
    public long execution() {
        return 0;
    }

    @Override
    public boolean isCheckpointing() {
        return true;
    }

    @Override
    public InstantSource clock() {
        return InstantSource.system();
    }

    @Override
    public TemporaryFiles temporaryFiles() {
        throw new UnsupportedOperationException();
    }

    @Override
    public Disk disk() {
        return Disk.local();
    }

    @Override
    public <K, V> ConcurrentMap<K, V> map(String name) {
        throw new UnsupportedOperationException();
    }

    @Override
    public <T> List<T> list(String name) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void wake() {}
}
