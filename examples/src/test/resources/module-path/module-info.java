module shop {
    requires dev.penstock.core;
    requires dev.penstock.dashboard;
    requires dev.penstock.formats;
    requires dev.penstock.jdbc;
    requires dev.penstock.mapreduce;
    requires dev.penstock.micrometer;
    requires dev.penstock.testkit;
    requires dev.penstock.tset;

    opens shop;
}
