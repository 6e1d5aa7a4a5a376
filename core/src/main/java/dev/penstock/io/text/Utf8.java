package dev.penstock.io.text;

import java.io.CharConversionException;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads small text files that people write, such as scripts. */
public final class Utf8 {
    private Utf8() {}

    /**
     * A file's text, without the byte-order mark that some editors put first.
     *
     * @throws CharConversionException if it is not UTF-8
     */
    public static String read(Path file) throws IOException {
        try {
            String text = Files.readString(file);
            return text.startsWith("\uFEFF") ? text.substring(1) : text;
        } catch (CharacterCodingException e) {
            throw new CharConversionException(file + " is not valid UTF-8. Save it as UTF-8.");
        }
    }
}
