package dev.penstock.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.testkit.TestDriver;
import dev.penstock.testkit.TestInput;
import dev.penstock.testkit.TestOutput;
import java.util.List;
import org.junit.jupiter.api.Test;

class FraudAlertsTest {
    @Test
    void largePaymentRaisesAnAlertOnlyWithinAMinuteOfATinyOneThatMayArriveAfterIt() {
        TestDriver driver = new TestDriver();
        TestInput<FraudAlerts.Payment> payments = driver.input();
        TestOutput<FraudAlerts.Alert> alerts = driver.output(FraudAlerts.alerts(payments.stage()));
        FraudAlerts.Payment trial = new FraudAlerts.Payment("card", 99, 0);
        FraudAlerts.Payment large = new FraudAlerts.Payment("card", 90_000, 60_000);
        payments.addAll(
                List.of(large, trial, new FraudAlerts.Payment("card", 90_000, 60_001)), FraudAlerts.Payment::time);
        payments.watermark(100_000);
        assertThat(alerts.items()).containsExactly(new FraudAlerts.Alert(trial, large));
        assertThat(driver.state("detector").keyCount()).isZero();
    }
}
