package dev.penstock.formats.csv;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the rows of a CSV file become. */
public sealed interface Target<T> extends Serializable permits ClassTarget, MapTarget {
    /** Makes the items of one split. */
    interface Binder<T> {
        @Nullable
        T bind(Cells cells) throws Exception;
    }

    /** Refuses options that cannot apply to this target. */
    void check(CsvOptions options);

    /** Whether a row with these cells is surely the header. */
    boolean isNamedBy(List<String> names, CsvOptions options);

    /** Refuses a header that does not fit with an {@link IllegalArgumentException}. */
    Binder<T> bind(Layout layout, CsvOptions options, Sample sample);
}
