package dev.penstock.formats.csv;

import dev.penstock.codec.RowType;
import dev.penstock.formats.DateOrder;
import dev.penstock.formats.TotalRows;
import dev.penstock.function.Fn;
import java.io.Serializable;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What the user has said about the files. Null means "find out". Only a fresh copy is ever changed. */
public final class CsvOptions implements Serializable, Cloneable {
    public int maxLineBytes = 16 << 20;

    public @Nullable Character separator;

    public char quote = '"';
    boolean isQuoteStated;
    public boolean keepRepeatedHeaders;
    public boolean singleLineRows;
    public boolean keepSpaces;

    public @Nullable Integer skipRows;

    public @Nullable List<String> columns;

    public TotalRows totalRows = TotalRows.REFUSE;

    public @Nullable Character decimalMark;

    public @Nullable DateOrder dateOrder;

    public @Nullable Integer firstTwoDigitYear;

    public @Nullable ZoneId zone;

    public Set<String> nullValues = Set.of();
    public Set<String> optionalFields = Set.of();
    public Map<String, String> newNamesByKey = Map.of();
    public Map<String, Fn<String, ?>> parsersByField = Map.of();

    public CsvOptions with(Consumer<CsvOptions> change) {
        try {
            CsvOptions copy = (CsvOptions) clone();
            change.accept(copy);
            return copy;
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }

    public CsvOptions withQuote(char stated) {
        return with(copy -> {
            copy.quote = stated;
            copy.isQuoteStated = true;
        });
    }

    /** Files with tabs or bars are often written without quoting, so that a quote in them may be plain text. */
    boolean mayLackQuoting(char usedSeparator) {
        return !isQuoteStated && (usedSeparator == '\t' || usedSeparator == '|');
    }

    List<String> renamed(List<String> names) {
        return names.stream()
                .map(name -> newNamesByKey.getOrDefault(RowType.key(name), name))
                .toList();
    }
}
