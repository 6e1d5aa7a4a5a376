package dev.penstock.operator;

/** State to checkpoint: an operator, or what it gives as its {@link Operator#state}. Its step has a {@code stateSignature}. */
public interface Stateful {
    /** Several pieces of state as one. They are saved and restored in this order. */
    static Stateful all(Stateful... parts) {
        return new Stateful() {
            @Override
            public void snapshot(StateWriter out) throws Exception {
                for (Stateful part : parts) {
                    part.snapshot(out);
                }
            }

            @Override
            public void restore(StateReader in) throws Exception {
                for (Stateful part : parts) {
                    part.restore(in);
                }
            }
        };
    }

    /** Encodes the state. Nothing that is written may be touched by the writer afterwards, so the operator is free to go on. */
    void snapshot(StateWriter out) throws Exception;

    /** Reads the state back, before {@link Operator#open}. Not called if the checkpoint holds nothing for the stage. */
    void restore(StateReader in) throws Exception;
}
