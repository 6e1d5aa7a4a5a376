package dev.penstock.benchmarks.workloads.files;

/** A sale as the peers' connectors and serializers prefer it. */
@SuppressWarnings("NullAway.Init")
public final class SaleBean {
    public long id;
    public long time;
    public String customer;
    public String product;
    public int quantity;
    public double price;
    public String note;

    long cents() {
        return GroupBy.cents(quantity, price);
    }
}
