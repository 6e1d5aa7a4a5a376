package dev.penstock.tset;

import dev.penstock.cluster.wire.Encoding;
import dev.penstock.io.Connector;
import dev.penstock.job.JobConfig;

/** Either end of a cache. */
sealed interface CacheConnector extends Connector permits CacheSink, CacheSource {
    JobConfig config();

    @Override
    default String name() {
        return "cache";
    }

    @Override
    default boolean mayBlock() {
        return false;
    }

    /** For a task: the encoding of chunks, with its job's classes. */
    default Encoding encoding() {
        return new Encoding(Thread.currentThread().getContextClassLoader(), config());
    }
}
