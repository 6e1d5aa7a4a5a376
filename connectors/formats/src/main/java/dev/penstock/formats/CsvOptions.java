package dev.penstock.formats;

import dev.penstock.codec.RowType;
import dev.penstock.function.Fn;
import java.io.Serializable;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What the user has said about the files. Null means "find out". Only a fresh copy is ever changed. */
final class CsvOptions implements Serializable, Cloneable {
    int maxLineBytes = 16 << 20;

    @Nullable
    Character separator;

    char quote = '"';
    boolean isQuoteStated;
    boolean keepRepeatedHeaders;
    boolean singleLineRows;
    boolean keepSpaces;

    @Nullable
    Integer skipRows;

    @Nullable
    List<String> columns;

    TotalRows totalRows = TotalRows.REFUSE;

    @Nullable
    Character decimalMark;

    @Nullable
    DateOrder dateOrder;

    @Nullable
    Integer firstTwoDigitYear;

    @Nullable
    ZoneId zone;

    Set<String> nullValues = Set.of();
    Set<String> optionalFields = Set.of();
    Map<String, String> newNamesByKey = Map.of();
    Map<String, Fn<String, ?>> parsersByField = Map.of();

    CsvOptions with(Consumer<CsvOptions> change) {
        try {
            CsvOptions copy = (CsvOptions) clone();
            change.accept(copy);
            return copy;
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }

    CsvOptions withQuote(char stated) {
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
