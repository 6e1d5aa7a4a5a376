package dev.penstock.cluster.net;

import com.hazelcast.client.config.SocketOptions;
import com.hazelcast.client.impl.clientside.DefaultClientExtension;
import com.hazelcast.config.SSLConfig;
import com.hazelcast.config.SocketInterceptorConfig;
import com.hazelcast.internal.networking.ChannelInitializer;
import com.hazelcast.nio.SocketInterceptor;
import org.jspecify.annotations.Nullable;

/** Gives a client the handshake that its configuration holds, if any, and its encryption. Hazelcast finds this as a service. */
public final class HandshakeExtension extends DefaultClientExtension {
    @Override
    public @Nullable SocketInterceptor createSocketInterceptor(@Nullable SocketInterceptorConfig config) {
        return config != null && config.getImplementation() instanceof Handshake handshake
                ? handshake
                : super.createSocketInterceptor(config);
    }

    @Override
    public ChannelInitializer createChannelInitializer(@Nullable SSLConfig ssl, SocketOptions options) {
        ChannelInitializer plain = super.createChannelInitializer(ssl, options);
        SocketInterceptorConfig config =
                client.getClientConfig().getNetworkConfig().getSocketInterceptorConfig();
        return createSocketInterceptor(config) instanceof Handshake handshake ? handshake.encrypting(plain) : plain;
    }
}
