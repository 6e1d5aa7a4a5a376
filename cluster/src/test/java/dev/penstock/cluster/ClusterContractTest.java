package dev.penstock.cluster;

import dev.penstock.Penstock;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;

class ClusterContractTest extends HostContract {
    private static Penstock engine;

    @BeforeAll
    static void connect() {
        engine = TwoMembers.connect();
    }

    @AfterAll
    static void disconnect() {
        engine.close();
    }

    @Override
    Penstock engine() {
        return engine;
    }
}
