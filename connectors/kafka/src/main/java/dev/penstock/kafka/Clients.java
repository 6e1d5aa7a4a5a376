package dev.penstock.kafka;

import java.io.Serializable;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.function.Function;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/** The user's client properties, and the clients made from them. Nothing but the servers' addresses is ever shown. */
final class Clients implements Serializable {
    private static final String SERVERS = "bootstrap.servers";
    private static final String API_TIMEOUT = "default.api.timeout.ms";
    private static final String REQUEST_TIMEOUT = "request.timeout.ms";
    private static final int DEFAULT_TIMEOUT_MILLIS = 20_000;

    private final Map<String, Object> properties = new HashMap<>();

    private Clients() {}

    static Clients of(Map<?, ?> given) {
        Clients clients = new Clients();
        if (given instanceof Properties withDefaults) {
            withDefaults
                    .stringPropertyNames()
                    .forEach(key -> clients.properties.put(key, withDefaults.getProperty(key)));
        }
        given.forEach((key, value) -> clients.properties.put(key.toString(), value));
        if (clients.get(SERVERS) == null) {
            throw new IllegalArgumentException("The Kafka properties need " + SERVERS + ", such as localhost:9092");
        }
        return clients;
    }

    @Nullable
    String get(String key) {
        Object value = properties.get(key);
        return value == null ? null : value.toString().trim();
    }

    /** How long the cluster may take to answer a question. */
    int timeoutMillis() {
        return millis(API_TIMEOUT);
    }

    private int millis(String key) {
        String given = get(key);
        return given == null ? DEFAULT_TIMEOUT_MILLIS : (Integer) ConfigDef.parseType(key, given, ConfigDef.Type.INT);
    }

    /** Whether a sink may name topics that the brokers then create. */
    boolean mayCreateTopics() {
        return Boolean.parseBoolean(get("allow.auto.create.topics"));
    }

    /** Unlike a consumer, an admin client refuses to be made if one request may take longer than a whole call. */
    Admin admin(String role) {
        int requestMillis = Math.min(timeoutMillis(), millis(REQUEST_TIMEOUT));
        return create(Admin::create, role, Map.of(), Map.of(REQUEST_TIMEOUT, requestMillis));
    }

    /** Makes a consumer for a short look at records that are not the job's input, so the user's interceptors see none. */
    Consumer<byte[], byte[]> inspector(String role, IsolationLevel isolation) {
        return consumer(
                role,
                Map.of(),
                Map.of(
                        "isolation.level",
                        isolation.name().toLowerCase(Locale.ROOT),
                        "fetch.max.wait.ms",
                        10,
                        "interceptor.classes",
                        ""));
    }

    /** Makes a consumer that goes only where it is told to: it creates no topic, and commits and resets no offset. */
    Consumer<byte[], byte[]> consumer(String role, Map<String, Object> defaults, Map<String, Object> forced) {
        Map<String, Object> all = new HashMap<>(forced);
        all.put(API_TIMEOUT, timeoutMillis());
        all.put("enable.auto.commit", false);
        all.put("auto.offset.reset", "none");
        all.put("allow.auto.create.topics", false);
        return create(
                config -> new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer()),
                role,
                defaults,
                all);
    }

    /** A new producer sleeps for one retry backoff before its first transaction. Repeated retries still back off further. */
    Producer<byte[], byte[]> producer(String transactionalId) {
        return create(
                config -> new KafkaProducer<>(config, new ByteArraySerializer(), new ByteArraySerializer()),
                transactionalId,
                Map.of("batch.size", 128 << 10, "send.buffer.bytes", -1, "retry.backoff.ms", 10),
                Map.of("transactional.id", transactionalId, "enable.idempotence", true, "acks", "all"));
    }

    /** Clients with one id would clash in JMX, so the user's id becomes a prefix. */
    private <C> C create(
            Function<Map<String, Object>, C> constructor,
            String role,
            Map<String, Object> defaults,
            Map<String, Object> forced) {
        Map<String, Object> config = new HashMap<>(defaults);
        config.putAll(properties);
        config.putAll(forced);
        config.computeIfPresent("client.id", (key, id) -> id + "-" + role);
        try {
            return constructor.apply(config);
        } catch (KafkaException e) {
            throw explain(e);
        }
    }

    /** Kafka says only "Failed to construct" on top, and its parser of login settings quotes what may be a password. */
    private RuntimeException explain(KafkaException failure) {
        Throwable root = failure;
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            root = cause;
            for (StackTraceElement frame : cause.getStackTrace()) {
                if (frame.getClassName().endsWith(".JaasConfig")) {
                    return new IllegalArgumentException("The Kafka property sasl.jaas.config is malformed. Its form is:"
                            + " LoginModuleClass required username=\"...\" password=\"...\";");
                }
            }
        }
        return new KafkaException("Cannot make a client for " + this + ": " + root.getMessage(), failure);
    }

    /** Says that a topic is missing. */
    String lacks(String topic) {
        return this + " has no topic \"" + topic + "\". Create it, or correct the name.";
    }

    @Override
    public String toString() {
        return "Kafka at " + get(SERVERS);
    }
}
