package dev.penstock.kafka;

import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What {@code auto.offset.reset} says about where to start. The source acts on it, since its consumers never reset.
 *
 * @param age how far back {@link Kind#BY_DURATION} goes
 */
record OffsetReset(Kind kind, Duration age) {
    private static final String BY_DURATION = "by_duration:";

    enum Kind {
        UNSET,
        NONE,
        EARLIEST,
        LATEST,
        BY_DURATION
    }

    static OffsetReset parse(@Nullable String text) {
        if (text == null) {
            return new OffsetReset(Kind.UNSET, Duration.ZERO);
        }
        String word = text.toLowerCase(Locale.ROOT);
        return switch (word) {
            case "none" -> new OffsetReset(Kind.NONE, Duration.ZERO);
            case "earliest" -> new OffsetReset(Kind.EARLIEST, Duration.ZERO);
            case "latest" -> new OffsetReset(Kind.LATEST, Duration.ZERO);
            default -> new OffsetReset(Kind.BY_DURATION, ageIn(word));
        };
    }

    private static Duration ageIn(String word) {
        if (!word.startsWith(BY_DURATION)) {
            throw malformed(word, null);
        }
        try {
            Duration age = Duration.parse(word.substring(BY_DURATION.length()));
            if (age.isNegative()) {
                throw malformed(word, null);
            }
            return age;
        } catch (DateTimeParseException e) {
            throw malformed(word, e);
        }
    }

    private static IllegalArgumentException malformed(String word, @Nullable Throwable cause) {
        return new IllegalArgumentException(
                "The Kafka property auto.offset.reset is \"" + word
                        + "\". It must be earliest, latest, none, or a time to go back, as in by_duration:PT1H.",
                cause);
    }
}
