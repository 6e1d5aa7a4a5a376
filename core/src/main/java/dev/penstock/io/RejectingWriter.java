package dev.penstock.io;

import java.util.function.Consumer;

/**
 * A transactional writer whose server may refuse a record for good as late as the commit. If the job reads the sink's
 * {@code failures()}, the sink commits its last output as soon as its own input has ended, and they end after that.
 */
public interface RejectingWriter<T> extends TransactionalWriter<T> {
    /**
     * Called before anything else, with the place to report such records to during {@link #commit} and {@link #recover}. It
     * throws if the job does not read the failures, so report a record before giving it up. A restore takes back the reports
     * made since its checkpoint: {@code recover} must repeat them, even for output that was committed in full.
     */
    void onRejection(Consumer<BadRecordException> failures);
}
