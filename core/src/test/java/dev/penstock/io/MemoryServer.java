package dev.penstock.io;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.codec.Decoder;
import dev.penstock.codec.Encoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.LongPredicate;

/** A server with transactions and markers, which rejects some numbers and drops connections as its seed decides. */
public final class MemoryServer implements WriteAheadTarget<Long, Long>, Sink<Long> {
    final transient List<Long> rows = new ArrayList<>();
    transient int transactions;
    transient byte[] padding = {};
    transient LongPredicate rejects = number -> false;

    /** Runs before and after each commit, and may throw. */
    transient Runnable hazard = () -> {};

    private final transient Map<String, Progress> markers = new HashMap<>();
    private final int maxTransactionBytes;

    public MemoryServer(int maxTransactionBytes) {
        this.maxTransactionBytes = maxTransactionBytes;
    }

    void deleteMarkers() {
        markers.clear();
    }

    @Override
    public String name() {
        return "server";
    }

    @Override
    public Guarantee guarantee() {
        return Guarantee.EXACTLY_ONCE;
    }

    @Override
    public SinkWriter<Long> open(ConnectorContext context) {
        return new WriteAheadWriter<>(this, context);
    }

    @Override
    public Long toRecord(Long item) {
        return item;
    }

    @Override
    public void encode(Long record, Long previous, Encoder out) {
        out.writeBytes(padding);
        out.writeLong(previous == null ? record : record - previous);
    }

    @Override
    public Long decode(Decoder in, Long previous) {
        in.readBytes();
        return in.readLong() + (previous == null ? 0 : previous);
    }

    @Override
    public int maxTransactionBytes() {
        return maxTransactionBytes;
    }

    @Override
    public Session<Long> connect(String writer) {
        return new Session<>() {
            @Override
            public Progress progress() {
                return markers.getOrDefault(writer, new Progress(0, Map.of()));
            }

            @Override
            public void write(Marker marker, List<Long> records) throws RejectedException {
                transactions++;
                hazard.run();
                assertThat(marker.first()).isEqualTo(progress().end());
                if (records.stream().anyMatch(rejects::test)) {
                    throw new RejectedException("unlucky", null);
                }
                TreeMap<Long, String> rejections = new TreeMap<>(progress().rejections());
                rejections.headMap(marker.settled()).clear();
                if (marker.rejection() != null) {
                    rejections.put(marker.first(), marker.rejection());
                }
                rows.addAll(records);
                markers.put(writer, new Progress(marker.end(), rejections));
                hazard.run();
            }

            @Override
            public void close() {}
        };
    }
}
