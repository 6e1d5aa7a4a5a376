/** The web page and the metrics of an engine's jobs. */
@SuppressWarnings("requires-automatic") // The Prometheus client names its modules in its manifests.
open module dev.penstock.dashboard {
    requires transitive dev.penstock.core;
    requires com.fasterxml.jackson.databind;
    requires io.prometheus.metrics.model;
    requires io.prometheus.writer.text;
    requires jdk.httpserver;
    requires static org.jspecify;

    exports dev.penstock.dashboard;
}
