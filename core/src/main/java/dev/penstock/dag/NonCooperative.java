package dev.penstock.dag;

import java.util.Collection;

/** Gives another supplier's processors threads of their own. */
record NonCooperative(ProcessorSupplier supplier) implements ProcessorSupplier {
    @Override
    public Collection<? extends Processor> get(int count) throws Exception {
        return supplier.get(count);
    }

    @Override
    public boolean isCooperative() {
        return false;
    }
}
