package dev.penstock.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Random pipelines under crashes, power cuts and rescaling. {@code -Dseed=N} starts the seeds at N. */
@ExtendWith(Warnings.class)
class CrashSimulationTest {
    private static final long FIRST_SEED = Long.getLong("seed", 0);

    @Test
    void thousandSeedsGiveTheExactResult() {
        simulate(1000);
    }

    @Test
    @Tag("long")
    @Timeout(value = 1, unit = TimeUnit.HOURS)
    void hundredThousandSeedsGiveTheExactResult() {
        simulate(100_000);
    }

    /** Also checks that the faults were worth having: most jobs must not be over before one comes. */
    private static void simulate(int seeds) {
        List<Simulation.Fault> faultsInMidRun = new ArrayList<>();
        for (long seed = FIRST_SEED; seed < FIRST_SEED + seeds; seed++) {
            Simulation simulation = new Simulation(seed, disk -> disk);
            simulation.run();
            faultsInMidRun.addAll(simulation.faultsInMidRun);
        }
        assertThat(EnumSet.copyOf(faultsInMidRun)).contains(Simulation.Fault.values());
        assertThat(faultsInMidRun.size()).isGreaterThan(seeds * 3 / 4);
    }

    @ParameterizedTest
    @CsvSource({
        "DATA_FILE_NOT_SYNCED, data-.* is damaged",
        "MANIFEST_NOT_SYNCED, manifest-.* is damaged",
        "MANIFEST_NAME_NOT_SYNCED, Wrong output|is damaged",
        "OUTPUT_NOT_SYNCED, Committed output changed|Wrong output|has lost some",
        "STAGED_NAME_NOT_SYNCED, Wrong output",
        "COMMIT_NOT_SYNCED, Committed output vanished",
        "COMMIT_BEFORE_MANIFEST, 'Wrong output.*missing \\[\\], surplus'"
    })
    void brokenProtocolIsNoticed(BrokenDisk.Flaw flaw, String symptom) {
        Pattern expected = Pattern.compile(symptom);
        assertThat(LongStream.range(0, 1000)
                        .mapToObj(
                                seed -> catchThrowable(new Simulation(seed, disk -> BrokenDisk.wrap(disk, flaw))::run))
                        .anyMatch(failure -> failure != null
                                && expected.matcher(failure.getMessage()).find()))
                .as("some seed fails with: " + symptom)
                .isTrue();
    }
}
