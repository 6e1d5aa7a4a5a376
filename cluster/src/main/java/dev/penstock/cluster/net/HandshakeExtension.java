package dev.penstock.cluster.net;

import com.hazelcast.client.impl.clientside.DefaultClientExtension;
import com.hazelcast.config.SocketInterceptorConfig;
import com.hazelcast.nio.SocketInterceptor;
import org.jspecify.annotations.Nullable;

/** Gives a client the handshake that its configuration holds. Hazelcast finds this as a service. */
public final class HandshakeExtension extends DefaultClientExtension {
    @Override
    public @Nullable SocketInterceptor createSocketInterceptor(@Nullable SocketInterceptorConfig config) {
        return config != null && config.getImplementation() instanceof Handshake handshake
                ? handshake
                : super.createSocketInterceptor(config);
    }
}
