package dev.penstock.cluster;

import dev.penstock.Penstock;
import dev.penstock.job.EngineConfig;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;

class EmbeddedContractTest extends HostContract {
    private static Penstock engine;

    @BeforeAll
    static void start() {
        engine = Penstock.embedded(new EngineConfig().setThreads(4));
    }

    @AfterAll
    static void stop() {
        engine.close();
    }

    @Override
    Penstock engine() {
        return engine;
    }
}
