package dev.penstock.cluster.net;

import dev.penstock.job.ClientConfig;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Turns {@code host:port} into socket addresses, with errors that say what to do. */
public final class Addresses {
    private Addresses() {}

    static InetSocketAddress resolve(String address) {
        String checked = ClientConfig.checkAddress(address);
        int colon = checked.lastIndexOf(':');
        return new InetSocketAddress(checked.substring(0, colon), Integer.parseInt(checked.substring(colon + 1)));
    }

    /** The address for a member to listen on, if it is this machine's and its port is free. */
    public static InetSocketAddress toListenOn(String address) {
        InetSocketAddress resolved = resolve(address);
        if (resolved.isUnresolved() || resolved.getAddress().isAnyLocalAddress()) {
            throw new IllegalArgumentException("Cannot listen on " + address
                    + ". Name the one address of this machine at which members and clients reach it.");
        }
        try (ServerSocket trial = new ServerSocket()) {
            trial.bind(resolved);
        } catch (IOException e) {
            throw new IllegalStateException(
                    "Cannot listen on " + address + ": " + e.getMessage()
                            + ". Stop what uses the port, or choose another port or an address of this machine.",
                    e);
        }
        return resolved;
    }

    /** The {@code host:port} of each member. */
    public static List<String> of(Collection<com.hazelcast.cluster.Member> members) {
        return members.stream()
                .map(member -> member.getAddress().getScopedHost() + ":"
                        + member.getAddress().getPort())
                .toList();
    }

    /** Addresses on the loopback interface whose ports were free a moment ago. */
    public static List<String> freeOnLoopback(int count) throws IOException {
        List<ServerSocket> held = new ArrayList<>();
        try {
            while (held.size() < count) {
                held.add(new ServerSocket(0, 1, resolve("127.0.0.1").getAddress()));
            }
            return held.stream()
                    .map(socket -> "127.0.0.1:" + socket.getLocalPort())
                    .toList();
        } finally {
            for (ServerSocket socket : held) {
                socket.close();
            }
        }
    }
}
