package dev.penstock.cluster.net;

import static java.util.Objects.requireNonNull;

import com.hazelcast.internal.networking.ChannelInitializer;
import com.hazelcast.nio.MemberSocketInterceptor;
import dev.penstock.job.TlsConfig;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.Socket;
import java.security.MessageDigest;
import java.util.Collections;
import java.util.Map;
import java.util.Properties;
import java.util.WeakHashMap;
import java.util.function.Predicate;
import javax.net.ssl.SSLEngine;
import org.jspecify.annotations.Nullable;

/**
 * Opens every connection, before Hazelcast reads a byte: TLS 1.3, and inside it a mutual challenge and response.
 *
 * <pre>
 * member:  nonce
 * caller:  nonce, version, cluster name, member token; HMAC of the challenge, "caller" and those three
 * member:  0 if that HMAC is wrong. Otherwise 1, a reason to refuse or none; HMAC of the challenge, "member" and the reason
 * </pre>
 *
 * The challenge is both nonces and the member's certificate. Somebody in between who wants to read along must show the
 * caller a certificate whose key they have. The two ends then see different challenges, and neither proof can be passed on.
 */
final class Handshake implements MemberSocketInterceptor {
    private final Secret secret;
    private final Tls tls;
    private final Identity own;
    private final Predicate<String> isTokenHere;
    private volatile @Nullable RefusedException lastRefusal;

    /** The engines of the sockets that have passed, until Hazelcast starts to use them, which it may never do. */
    private final Map<Socket, SSLEngine> passed = Collections.synchronizedMap(new WeakHashMap<>());

    /** Who is calling. A client's token is empty; a member's names its file in the data directory. */
    record Identity(String version, String clusterName, String token) {}

    /** The other side is a Penstock member, and calling it again will not help. */
    static final class RefusedException extends IOException {
        RefusedException(String message) {
            super(message);
        }
    }

    Handshake(Secret secret, Tls tls, Identity own, Predicate<String> isTokenHere) {
        this.tls = tls;
        this.secret = secret;
        this.own = own;
        this.isTokenHere = isTokenHere;
    }

    static Handshake ofClient(Secret secret, TlsConfig tls, String clusterName) {
        return new Handshake(secret, Tls.ofClient(tls), new Identity(Release.VERSION, clusterName, ""), token -> false);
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
        TlsLine line = new TlsLine(socket, tls.newEngine(/* isCaller= */ true));
        String objection = tls.objectionTo(line.otherChain(), /* isOfCaller= */ false);
        if (!objection.isEmpty()) {
            throw refusal(socket, objection);
        }
        byte[] nonce = Secret.nonce();
        byte[] challenge = challenge(line.receive().readNBytes(Secret.PROOF_BYTES), nonce, line);
        ByteArrayOutputStream claim = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(claim);
        out.write(nonce);
        out.writeUTF(own.version);
        out.writeUTF(own.clusterName);
        out.writeUTF(own.token);
        out.write(secret.prove(challenge, "caller", own.version, own.clusterName, own.token));
        line.send(claim.toByteArray());

        DataInputStream in = line.receive();
        String reason = in.readBoolean() ? in.readUTF() : null;
        if (reason == null || !isProof(in, secret.prove(challenge, "member", reason))) {
            reason = "its secret is not the one in " + secret.file() + ", or something in between opens the traffic. "
                    + (own.token.isEmpty()
                            ? "Use the file \"secret\" from its data directory."
                            : "All members must share one data directory, which holds the secret.");
        }
        if (!reason.isEmpty()) {
            throw refusal(socket, "refused the connection: " + reason);
        }
        passed.put(socket, line.handOver());
    }

    private RefusedException refusal(Socket socket, String what) {
        RefusedException refusal = new RefusedException(
                "The member at " + socket.getInetAddress().getHostAddress() + ":" + socket.getPort() + " " + what);
        lastRefusal = refusal;
        return refusal;
    }

    @Override
    public void onAccept(Socket socket) throws IOException {
        TlsLine line = new TlsLine(socket, tls.newEngine(/* isCaller= */ false));
        byte[] nonce = Secret.nonce();
        line.send(nonce);
        DataInputStream in = line.receive();
        byte[] challenge = challenge(nonce, in.readNBytes(Secret.PROOF_BYTES), line);
        Identity caller = new Identity(in.readUTF(), in.readUTF(), in.readUTF());
        boolean knowsSecret =
                isProof(in, secret.prove(challenge, "caller", caller.version, caller.clusterName, caller.token));
        String reason = knowsSecret ? reasonToRefuse(caller, line) : "it does not know the secret.";

        ByteArrayOutputStream verdict = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(verdict);
        out.writeBoolean(knowsSecret);
        if (knowsSecret) {
            out.writeUTF(reason);
            out.write(secret.prove(challenge, "member", reason));
        }
        line.send(verdict.toByteArray());
        if (!reason.isEmpty()) {
            throw new IOException("Refused " + socket.getRemoteSocketAddress() + ": " + reason);
        }
        passed.put(socket, line.handOver());
    }

    /** Puts Hazelcast's own handlers of a channel behind the keys that its socket agreed on. */
    ChannelInitializer encrypting(ChannelInitializer plain) {
        return channel -> {
            SSLEngine engine = requireNonNull(passed.remove(channel.socket()), "A socket has skipped the handshake");
            channel.inboundPipeline().addLast(new Decrypter(engine));
            plain.initChannel(channel);
            channel.outboundPipeline().addLast(new Encrypter(engine));
        };
    }

    private String reasonToRefuse(Identity caller, TlsLine line) {
        String objection = tls.objectionTo(line.otherChain(), /* isOfCaller= */ true);
        if (!objection.isEmpty()) {
            return "the caller " + objection;
        }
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

    private static boolean isProof(DataInputStream in, byte[] expected) throws IOException {
        return MessageDigest.isEqual(expected, in.readNBytes(Secret.PROOF_BYTES));
    }

    private static byte[] challenge(byte[] membersNonce, byte[] callersNonce, TlsLine line) throws IOException {
        ByteArrayOutputStream challenge = new ByteArrayOutputStream();
        challenge.writeBytes(membersNonce);
        challenge.writeBytes(callersNonce);
        challenge.writeBytes(line.calledCertificate());
        return challenge.toByteArray();
    }
}
