package dev.penstock.plan;

/** An operator with state to checkpoint. Its step has a {@link Step#stateSignature}. */
public interface Stateful {
    /** Encodes the state. Nothing that is written may be touched by the writer afterwards, so the operator is free to go on. */
    void snapshot(StateWriter out) throws Exception;

    /** Reads the state back, before {@link Operator#open}. Not called if the checkpoint holds nothing for the stage. */
    void restore(StateReader in) throws Exception;
}
