package dev.penstock.io;

import static java.util.Objects.requireNonNull;

import dev.penstock.io.text.BackgroundSupply;
import dev.penstock.io.text.ByteSupply;
import dev.penstock.io.text.LineScanner;
import dev.penstock.io.text.TextOptions;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.charset.Charset;
import java.util.List;

/** Reads lines from a TCP server; see {@link Sources#socket}. Each option returns a new source. */
public final class SocketSource implements StreamSource<String> {
    private final String host;
    private final int port;
    private final TextOptions options;

    SocketSource(String host, int port, TextOptions options) {
        if (port < 1 || port > 65_535) {
            throw new IllegalArgumentException("The port must be between 1 and 65535, but is " + port);
        }
        this.host = requireNonNull(host, "host");
        this.port = port;
        this.options = options;
    }

    /** Sets the encoding, by default UTF-8. A line with bytes that are not valid in it is a bad record. */
    public SocketSource charset(Charset charset) {
        return new SocketSource(host, port, options.withCharset(charset));
    }

    /** Sets the length above which a line is a bad record, by default 64 MiB. */
    public SocketSource maxLineBytes(int bytes) {
        return new SocketSource(host, port, options.withMaxLineBytes(bytes));
    }

    @Override
    public String name() {
        return "socketSource";
    }

    @Override
    public boolean mayBlock() {
        return false;
    }

    @Override
    public int maxParallelism() {
        return 1;
    }

    @Override
    public Guarantee guarantee() {
        return Guarantee.AT_MOST_ONCE;
    }

    @Override
    public List<Split> splits(ConnectorContext context) {
        return List.of(new Split("0", 0L));
    }

    @Override
    public SplitReader<String> open(Split split, ConnectorContext context) {
        ByteSupply input = new BackgroundSupply(this::connect, context);
        return new LineScanner(input, host + ':' + port, options, 0, Long.MAX_VALUE);
    }

    private InputStream connect() throws IOException {
        InetSocketAddress address = new InetSocketAddress(host, port);
        if (address.isUnresolved()) {
            throw new UnknownHostException("unknown host");
        }
        return options.withByteLines(Channels.newInputStream(SocketChannel.open(address)));
    }
}
