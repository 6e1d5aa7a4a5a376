package dev.penstock.cluster.net;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.hazelcast.nio.MemberSocketInterceptor;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.Properties;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The mutual challenge and response that opens every connection, before Hazelcast reads a byte.
 *
 * <pre>
 * caller:  PENSTOCK, nonce
 * member:  PENSTOCK, nonce
 * caller:  version, cluster name, member token; HMAC of both nonces, "caller" and those three
 * member:  0 if that HMAC is wrong. Otherwise 1, a reason to refuse or none; HMAC of both nonces, "member" and the reason
 * </pre>
 */
final class Handshake implements MemberSocketInterceptor {
    private static final byte[] MAGIC = "PENSTOCK".getBytes(UTF_8);
    private static final int TIME_LIMIT_MILLIS = 10_000;

    private final Secret secret;
    private final Identity own;
    private final Predicate<String> isTokenHere;
    private volatile @Nullable RefusedException lastRefusal;

    /** Who is calling. A client's token is empty; a member's names its file in the data directory. */
    record Identity(String version, String clusterName, String token) {}

    /** The other side is a Penstock member, and calling it again will not help. */
    static final class RefusedException extends IOException {
        RefusedException(String message) {
            super(message);
        }
    }

    Handshake(Secret secret, Identity own, Predicate<String> isTokenHere) {
        this.secret = secret;
        this.own = own;
        this.isTokenHere = isTokenHere;
    }

    static Handshake ofClient(Secret secret, String clusterName) {
        return new Handshake(secret, new Identity(Release.VERSION, clusterName, ""), token -> false);
    }

    /** Why a member last refused this side, if one has. */
    @Nullable
    RefusedException lastRefusal() {
        return lastRefusal;
    }

    @Override
    public void init(Properties properties) {}

    @Override
    public void onConnect(Socket socket) throws IOException {
        DataInputStream in = timed(socket);
        DataOutputStream out = new DataOutputStream(new BufferedOutputStream(socket.getOutputStream()));
        byte[] nonce = greet(out);
        byte[] challenge = concat(nonce, readGreeting(in));
        out.writeUTF(own.version);
        out.writeUTF(own.clusterName);
        out.writeUTF(own.token);
        out.write(secret.prove(challenge, "caller", own.version, own.clusterName, own.token));
        out.flush();
        String reason = in.readBoolean() ? in.readUTF() : null;
        if (reason == null || !isProof(in, secret.prove(challenge, "member", reason))) {
            reason = "its secret is not the one in " + secret.file() + ". "
                    + (own.token.isEmpty()
                            ? "Use the file \"secret\" from its data directory."
                            : "All members must share one data directory, which holds the secret.");
        }
        if (!reason.isEmpty()) {
            lastRefusal = new RefusedException(
                    "The member at " + socket.getInetAddress().getHostAddress() + ":" + socket.getPort()
                            + " refused the connection: " + reason);
            throw lastRefusal;
        }
        socket.setSoTimeout(0);
    }

    @Override
    public void onAccept(Socket socket) throws IOException {
        DataInputStream in = timed(socket);
        DataOutputStream out = new DataOutputStream(new BufferedOutputStream(socket.getOutputStream()));
        byte[] challenge = concat(readGreeting(in), greet(out));
        Identity caller = new Identity(in.readUTF(), in.readUTF(), in.readUTF());
        boolean knowsSecret =
                isProof(in, secret.prove(challenge, "caller", caller.version, caller.clusterName, caller.token));
        String reason = knowsSecret ? reasonToRefuse(caller) : "it does not know the secret.";
        out.writeBoolean(knowsSecret);
        if (knowsSecret) {
            out.writeUTF(reason);
            out.write(secret.prove(challenge, "member", reason));
        }
        out.flush();
        if (!reason.isEmpty()) {
            throw new IOException("Refused " + socket.getRemoteSocketAddress() + ": " + reason);
        }
        socket.setSoTimeout(0);
    }

    private String reasonToRefuse(Identity caller) {
        if (!caller.version.equals(own.version)) {
            return "the cluster runs Penstock " + own.version + ", not " + caller.version
                    + ". Use the same release everywhere.";
        }
        if (!caller.clusterName.equals(own.clusterName)) {
            return "the cluster is named \"" + own.clusterName + "\", not \"" + caller.clusterName
                    + "\". Give that name.";
        }
        if (!caller.token.isEmpty() && !isTokenHere.test(caller.token)) {
            return "the two do not share a data directory, since a file that the new member wrote is not in the cluster's."
                    + " Mount one directory on every machine; a copy will not do.";
        }
        return "";
    }

    private static byte[] greet(DataOutputStream out) throws IOException {
        byte[] nonce = Secret.nonce();
        out.write(MAGIC);
        out.write(nonce);
        out.flush();
        return nonce;
    }

    private static byte[] readGreeting(DataInputStream in) throws IOException {
        for (byte expected : MAGIC) {
            if (in.read() != expected) {
                throw new IOException("The other side does not open with Penstock's handshake");
            }
        }
        return in.readNBytes(Secret.PROOF_BYTES);
    }

    private static boolean isProof(DataInputStream in, byte[] expected) throws IOException {
        return MessageDigest.isEqual(expected, in.readNBytes(Secret.PROOF_BYTES));
    }

    private static byte[] concat(byte[] first, byte[] second) {
        return ByteBuffer.allocate(first.length + second.length)
                .put(first)
                .put(second)
                .array();
    }

    /** Reads no further than asked, and within one limit for the whole handshake, however slowly bytes come. */
    private static DataInputStream timed(Socket socket) throws IOException {
        long deadlineNanos = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(TIME_LIMIT_MILLIS);
        return new DataInputStream(new FilterInputStream(socket.getInputStream()) {
            @Override
            public int read() throws IOException {
                limit();
                return in.read();
            }

            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                limit();
                return in.read(bytes, offset, length);
            }

            private void limit() throws IOException {
                long leftMillis = TimeUnit.NANOSECONDS.toMillis(deadlineNanos - System.nanoTime());
                if (leftMillis < 1) {
                    throw new SocketTimeoutException("The handshake took over " + TIME_LIMIT_MILLIS + " ms");
                }
                socket.setSoTimeout((int) leftMillis);
            }
        });
    }
}
