package dev.penstock.formats;

import dev.penstock.formats.csv.CellStyle;
import dev.penstock.formats.csv.ClassTarget;
import dev.penstock.formats.csv.CsvOptions;
import dev.penstock.formats.csv.CsvOutput;
import dev.penstock.formats.csv.MapTarget;
import dev.penstock.io.FileSink;
import dev.penstock.io.Sinks;
import dev.penstock.io.Sources;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Reads and writes CSV files. Separator, header row and the spelling of numbers and dates are found in each file. */
public final class Csv {
    private Csv() {}

    /** Reads a file, a pipe or a directory's files as records or plain classes, whose fields match columns by name. */
    public static <T> CsvSource<T> source(Path path, Class<T> type) {
        return new CsvSource<>(Sources.files(path), new ClassTarget<>(type), new CsvOptions());
    }

    /** Reads the files that match a glob, as {@link #source(Path, Class)} does. */
    public static <T> CsvSource<T> source(Path directory, String glob, Class<T> type) {
        return new CsvSource<>(Sources.files(directory, glob), new ClassTarget<>(type), new CsvOptions());
    }

    /** Reads each row as a map from column name to text, in the order of the columns. */
    public static CsvSource<Map<String, String>> rows(Path path) {
        return new CsvSource<>(Sources.files(path), new MapTarget(), new CsvOptions());
    }

    /** Reads the files that match a glob, as {@link #rows(Path)} does. */
    public static CsvSource<Map<String, String>> rows(Path directory, String glob) {
        return new CsvSource<>(Sources.files(directory, glob), new MapTarget(), new CsvOptions());
    }

    /** Writes CSV for programs, which reads back as the same items. The first item gives the columns. */
    public static <T> FileSink<T> exactSink(Path path) {
        return exactSink(path, List.of());
    }

    /** Writes these columns in this order, and no others. A single file has its header even without items. */
    public static <T> FileSink<T> exactSink(Path path, List<String> columns) {
        return Sinks.files(path, new CsvOutput<T>(CellStyle.EXACT, columns));
    }

    /** Writes CSV for people, in which a spreadsheet takes no text for a formula. The first item gives the columns. */
    public static <T> FileSink<T> spreadsheetSink(Path path) {
        return spreadsheetSink(path, List.of());
    }

    /** Writes these columns in this order, and no others. A single file has its header even without items. */
    public static <T> FileSink<T> spreadsheetSink(Path path, List<String> columns) {
        return Sinks.files(path, new CsvOutput<T>(CellStyle.SPREADSHEET, columns));
    }
}
