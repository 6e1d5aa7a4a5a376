package dev.penstock.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvLayoutTest {
    record Order(String id, String customerName, int quantity) {}

    static final class PlainOrder {
        private String id;
        private int quantity = 7;
    }

    private static final List<Order> ORDERS = List.of(new Order("007", "Ann, Ltd", 1), new Order("8", "Bo", 20));

    @TempDir
    Path directory;

    private Path file(String text) throws IOException {
        return Jobs.file(directory, text);
    }

    static Stream<String> savedFiles() {
        String rows = "007,\"Ann, Ltd\",1\n8,Bo,20\n";
        String clean = "id,name,quantity\n" + rows;
        return Stream.of(
                clean,
                "\uFEFF" + clean,
                clean.replace("\n", "\r\n"),
                clean.replace("\n", "\r"),
                clean.strip(),
                "id;name;quantity\n007;Ann, Ltd;1\n8;Bo;20\n",
                "id\tname\tquantity\n007\tAnn, Ltd\t1\n8\tBo\t20\n",
                "id|name|quantity\n007|Ann, Ltd|1\n8|Bo|20\n",
                "sep=:\nid:name:quantity\n007:Ann, Ltd:1\n8:Bo:20\n",
                "id, name, quantity\n007, \"Ann, Ltd\" , 1\n8, Bo, 20\n",
                "\"id\",\"name\",\"quantity\"\n\"007\",\"Ann, Ltd\",\"1\"\n\"8\",\"Bo\",\"20\"\n\"\",\"\",\"\"\n",
                clean.replace("\n", ",\n"),
                "\n" + clean.replace("\n", "\n\n  \n,,\n"),
                "Orders in May\n" + clean,
                "Orders in May,,\n,,\n" + clean,
                "Best orders, by day\n\n" + clean,
                "# Exported: today\n# By: Ann, Bo\n" + clean,
                "Account,1234\nMonth,May\n\n" + clean);
    }

    @ParameterizedTest
    @MethodSource("savedFiles")
    void aFileAsPeopleSaveItGivesTheRowsOfACleanOne(String text) throws IOException {
        assertThat(Jobs.read(Csv.source(file(text), Order.class).rename("Name", "customerName")))
                .isEqualTo(ORDERS);
        assertThat(Jobs.read(Csv.rows(file(text))))
                .map(Object::toString)
                .containsExactly("{id=007, name=Ann, Ltd, quantity=1}", "{id=8, name=Bo, quantity=20}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"customer_name", "Customer Name", "CUSTOMER-NAME "})
    void columnsMatchInAnyOrderAndSpelling(String name) throws IOException {
        Path file = file("QUANTITY,other," + name + ",Id\n1,x,\"Ann, Ltd\",007\n20,y,Bo,8\n");
        assertThat(Jobs.read(Csv.source(file, Order.class))).isEqualTo(ORDERS);
    }

    @Test
    void eachFileOfADirectoryHasItsOwnLayout() throws IOException {
        Files.writeString(directory.resolve("a.csv"), "id,customer name,quantity\n007,\"Ann, Ltd\",1\n");
        Files.write(directory.resolve("b.csv.gz"), Jobs.gzip("Title\nquantity;id;customer_name\n20;8;Bo\n"));
        Files.writeString(directory.resolve("empty.csv"), "");
        Files.writeString(directory.resolve("notes.txt"), "no table");
        assertThat(Jobs.read(Csv.source(directory, "*.csv*", Order.class))).isEqualTo(ORDERS);
    }

    @Test
    void aMissingColumnIsRefusedUnlessOptional() throws IOException {
        Path file = file("id,customer name\n1,Ann\n");
        assertThatThrownBy(() -> Jobs.read(Csv.source(file, Order.class)))
                .hasMessageContainingAll(
                        "in.txt", "no column matches quantity", "[id, customer name]", "optional(field)");
        assertThat(Jobs.read(Csv.source(file, Order.class).optional("quantity")))
                .containsExactly(new Order("1", "Ann", 0));
        PlainOrder plain = Jobs.read(Csv.source(file, PlainOrder.class).optional("quantity"))
                .get(0);
        assertThat(plain.id + " " + plain.quantity).isEqualTo("1 7");
    }

    @Test
    void columnsWithOneNameAreRefused() throws IOException {
        Path file = file("id,customer name,Customer_Name,quantity,id\n");
        assertThatThrownBy(() -> Jobs.read(Csv.source(file, Order.class)))
                .hasMessageContaining("both match the field id");
        assertThatThrownBy(() -> Jobs.read(Csv.rows(file))).hasMessageContaining("two columns are named \"id\"");
    }

    @Test
    void aFileWithoutAHeaderIsGivenItsColumns() throws IOException {
        Path file = file("007;Ann, Ltd;1\n8;Bo;20\n");
        assertThat(Jobs.read(Csv.source(file, Order.class).columns("id", "customer name", "quantity")))
                .isEqualTo(ORDERS);
    }

    @Test
    void anUnclearHeaderIsSettledBySkipRows() throws IOException {
        Path file = file("Who,,What\nfirst,last,item\nAnn,Lee,tea\n");
        assertThatThrownBy(() -> Jobs.read(Csv.rows(file))).hasMessageContainingAll("row 1", "skipRows");
        assertThat(Jobs.read(Csv.rows(file).skipRows(1)))
                .containsExactly(Map.of("first", "Ann", "last", "Lee", "item", "tea"));
    }

    @Test
    void oneColumnAndAnUnnamedIndexAreNotTakenForTitles() throws IOException {
        assertThat(Jobs.read(Csv.rows(file("name\nAnn\nBo;Cy\n"))))
                .containsExactly(Map.of("name", "Ann"), Map.of("name", "Bo;Cy"));
        assertThat(Jobs.read(Csv.rows(file("name\nBo;Cy\n")))).containsExactly(Map.of("name", "Bo;Cy"));
        assertThat(Jobs.read(Csv.rows(file(",name\n0,Ann\n1,Bo\n"))).get(0))
                .isEqualTo(Map.of("column 1", "0", "name", "Ann"));
    }

    @Test
    void aRowOfTotalsIsNotAddedSilently() throws IOException {
        CsvSource<Map<String, String>> source = Csv.rows(file("word,count\ntotal,2\ntea,3\nTotal,5\n"));
        assertThat(Jobs.attempt(source).messages()).singleElement().asString().contains("line 4", "TotalRows.SKIP");
        assertThat(Jobs.read(source.totalRows(TotalRows.SKIP))).hasSize(2);
        assertThat(Jobs.read(source.totalRows(TotalRows.KEEP))).hasSize(3);
    }

    @Test
    void spacesAndQuotesCanBePlainText() throws IOException {
        assertThat(Jobs.read(
                        Csv.rows(file("a\tb\n\"x\" y\t 5\" \n")).quote('\0').keepSpaces()))
                .containsExactly(Map.of("a", "\"x\" y", "b", " 5\" "));
    }
}
