package dev.penstock.io.file;

import dev.penstock.io.BadRecordException;
import dev.penstock.io.OutputFormat;
import java.io.IOException;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.StandardCharsets;

/** Formats items as lines of UTF-8. A line is complete before any of it is written, so a bad item leaves no trace. */
public final class LineEncoder<T> {
    private final OutputFormat<? super T> format;
    private final byte[] ending;
    private final CharsetEncoder strict = StandardCharsets.UTF_8.newEncoder();

    public LineEncoder(OutputFormat<? super T> format) {
        this.format = format;
        this.ending = format.lineEnding().getBytes(StandardCharsets.UTF_8);
    }

    public String extension() {
        return format.extension();
    }

    /** The item's line, without its ending. */
    public byte[] encode(T item) throws BadRecordException {
        try {
            return utf8(format.line(item).toString());
        } catch (Exception e) {
            throw new BadRecordException(item, e);
        }
    }

    /** The JDK's fast encoding turns half a surrogate pair into a question mark, so a line with one is checked. */
    private byte[] utf8(String text) throws IOException {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        for (byte value : bytes) {
            if (value == '?') {
                if (!strict.canEncode(text)) {
                    throw new IOException("the text holds half a surrogate pair, which UTF-8 cannot express");
                }
                break;
            }
        }
        return bytes;
    }

    /** Writes an encoded line, after the header if it is the file's first. */
    public void write(byte[] line, StagedFile file) throws Exception {
        writeHeaderIfEmpty(file);
        file.write(line);
        file.write(ending);
    }

    public void continueUnder(byte[] fileStart) throws IOException {
        format.continueUnder(new String(fileStart, StandardCharsets.UTF_8)
                .lines()
                .findFirst()
                .orElse(""));
    }

    public void writeHeaderIfEmpty(StagedFile file) throws Exception {
        String header = file.lengthBytes() == 0 ? format.header() : null;
        if (header != null) {
            file.write(utf8(header));
            file.write(ending);
        }
    }

    public void endLine(StagedFile file) throws IOException {
        file.write(ending);
    }
}
