package dev.penstock.io;

import dev.penstock.codec.Decoder;
import dev.penstock.codec.Encoder;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link WriteAheadWriter} needs of a server that has transactions: how items become its records, and how records are
 * written together with a marker.
 */
public interface WriteAheadTarget<T, R> {
    /** Makes the record of an item. An exception makes the item a bad record. */
    R toRecord(T item) throws Exception;

    /**
     * Stores a record. The encoder knows the built-in types, and none of the job's codecs.
     *
     * @param previous if not null, a record that {@link #decode} will get too, so what the two share need not be stored
     */
    void encode(R record, @Nullable R previous, Encoder out);

    /** Reads what {@link #encode} wrote, in this or an earlier version of the job. */
    R decode(Decoder in, @Nullable R previous);

    /** What {@code failures()} show in place of the item, which is gone by the time that a record is rejected. */
    default Object describe(R record) {
        return record;
    }

    /** The encoded size up to which transactions may grow. Above 4 MiB they do so only while they take under a second. */
    default int maxTransactionBytes() {
        return 1 << 20;
    }

    /**
     * Whatever decides, besides the records themselves, where they go and what they mean: a statement, the order of its fields,
     * the place of the markers. It is stored with the records, so it must be immutable, fit for a codec and free of secrets.
     * Null if there is nothing to store.
     */
    default @Nullable Object destination() {
        return null;
    }

    /**
     * The target that decodes and writes restored records as the code that made them meant, whatever has changed since.
     *
     * @param destination the {@link #destination} of the target that made them, which is null if that had none yet
     */
    default WriteAheadTarget<?, R> restoredFor(@Nullable Object destination) {
        return this;
    }

    /**
     * Called by a restore on the target that {@link #restoredFor} gave, before it connects.
     *
     * @throws RejectedException if the records' markers are out of reach, as when the job now names another server. The restore
     *     is then refused, unless the job reads the sink's {@code failures()}, which get the records, written or not.
     */
    default void checkServer() throws Exception {}

    /** Connects on behalf of a writer, which may be one of an earlier execution. Its id has at most 100 ASCII characters. */
    Session<R> connect(String writer) throws Exception;

    /** One writer's connection. It is closed after any exception other than a rejection. */
    interface Session<R> {
        /** Reads the writer's committed markers. */
        Progress progress() throws Exception;

        /**
         * Called by a restore that has records left to write, before it writes any.
         *
         * @throws RejectedException if their destination no longer takes any of them, as when a table was dropped. The restore
         *     is then refused, unless the job reads the sink's {@code failures()}, which get the records.
         */
        default void checkDestination() throws Exception {}

        /**
         * Commits the records and their marker in one transaction. Of two sessions that both saw the writer's progress at
         * {@link Marker#first}, at most one may succeed. The list reads from disk, so go through it in order, and do not copy it.
         *
         * @throws RejectedException if one of the records is refused for good, and so nothing was written
         */
        void write(Marker marker, List<R> records) throws Exception;

        /** Releases the connection, abandoning any transaction. */
        void close() throws Exception;
    }

    /**
     * Says that a writer's records, which it numbers from 0, are dealt with from {@code first} to before {@code end}.
     *
     * @param rejection if not null, the reason why the marker's one record was left out
     * @param settled no restore asks about the rejections below this number any more, so they may be deleted
     */
    record Marker(long first, long end, @Nullable String rejection, long settled) {}

    /**
     * What a writer's markers say.
     *
     * @param end the greatest {@link Marker#end}, or 0 if there is no marker
     * @param rejections the reasons, by record number
     */
    record Progress(long end, Map<Long, String> rejections) {}
}
