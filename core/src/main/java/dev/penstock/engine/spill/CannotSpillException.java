package dev.penstock.engine.spill;

import dev.penstock.codec.CodecException;

/** A stage must write what it holds to disk, and some of it has no codec. Running again will not help. */
public final class CannotSpillException extends RuntimeException {
    CannotSpillException(long budgetBytes, CodecException cause) {
        super(
                "It must write what it holds to disk, for a checkpoint or to stay within EngineConfig.setMemoryBudget ("
                        + budgetBytes + " bytes), but " + cause.getMessage(),
                cause);
    }
}
