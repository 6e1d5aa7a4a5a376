/** The metrics of an engine's jobs, in Micrometer. */
@SuppressWarnings({"requires-automatic", "requires-transitive-automatic"}) // Micrometer's manifest names it.
open module dev.penstock.micrometer {
    requires transitive dev.penstock.core;
    requires transitive micrometer.core;
    requires static org.jspecify;

    exports dev.penstock.micrometer;
}
