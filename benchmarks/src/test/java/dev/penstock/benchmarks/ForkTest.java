package dev.penstock.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.benchmarks.harness.Contender;
import dev.penstock.benchmarks.harness.Setting;
import dev.penstock.benchmarks.harness.Trial;
import dev.penstock.benchmarks.harness.Workload;
import java.util.List;
import org.junit.jupiter.api.Test;

class ForkTest {
    @Test
    void everyTrialReachesItsJvmUnchanged() {
        for (Workload workload : Workloads.ALL) {
            for (Contender contender : workload.contenders()) {
                assertThat(Setting.variants(contender.best()))
                        .contains(contender.best())
                        .doesNotHaveDuplicates()
                        .allSatisfy(settings -> {
                            Trial trial = new Trial(workload, contender, settings, 123, List.of());
                            assertThat(Fork.decode(Fork.encode(trial))).isEqualTo(trial);
                        });
            }
        }
    }
}
