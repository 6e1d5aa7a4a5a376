package dev.penstock.formats.csv;

import dev.penstock.formats.DateOrder;
import dev.penstock.formats.text.DateText;
import dev.penstock.formats.text.NumberText;

/** Gives each column of a file its way to settle an ambiguous number or date: an option, or else the file's evidence. */
public final class Spellings {
    private final CsvOptions options;
    private final char separator;
    private final Poll<Character> marks;
    private final Poll<DateOrder> orders;

    Spellings(CsvOptions options, Layout layout, Sample sample) {
        this.options = options;
        separator = layout.separator();
        marks = new Poll<>(sample, NumberText::evidentMark);
        orders = new Poll<>(sample, DateText::evidentOrder);
    }

    /** Semicolons are what spreadsheets write where the comma is the decimal mark, so there a point is not presumed. */
    public NumberText numbers(int column) {
        return new NumberText(options.decimalMark, marks.register(column), separator != ';');
    }

    public DateText dates(int column) {
        return new DateText(options, orders.register(column));
    }
}
