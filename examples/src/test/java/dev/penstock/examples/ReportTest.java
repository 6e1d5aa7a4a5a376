package dev.penstock.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportTest {
    @TempDir
    Path directory;

    private List<String> report() throws IOException {
        Report.main(new String[] {directory.toString()});
        return Files.readAllLines(directory.resolve("report.csv"));
    }

    @Test
    void listsCustomersByTheirTotalsAndKeepsOrdersOfUnknownOnes() throws IOException {
        Files.writeString(
                directory.resolve("customers.csv"), "id,name,country\n1,Mill,Ghana\n2,Forge,Chile\n3,Idle,India\n");
        Files.writeString(directory.resolve("orders.csv"), "customer,amount\n1,5.50\n2,7.00\n9,6.25\n1,4.25\n");

        assertThat(report())
                .endsWith("1,Mill,Ghana,9.75", "2,Forge,Chile,7.00", "9,unknown,\"\",6.25")
                .hasSize(4);
    }

    @Test
    void anEmptyDirectoryGetsSamplesAndASecondRunReplacesTheReport() throws IOException {
        assertThat(report()).hasSize(21).isEqualTo(report());
    }
}
