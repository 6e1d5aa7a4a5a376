package dev.penstock.cluster.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.penstock.job.TlsConfig;
import dev.penstock.storage.Disk;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.FutureTask;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HandshakeTest {
    @TempDir
    Path directory;

    private Secret secret(String name) throws IOException {
        return Secret.readOrCreate(directory.resolve(name));
    }

    private static Handshake client(Secret secret) {
        return Handshake.ofClient(secret, new TlsConfig(), "dev");
    }

    private static Handshake member(Secret secret) {
        return member(secret, new TlsConfig());
    }

    static Handshake member(Secret secret, TlsConfig tls) {
        return new Handshake(
                secret, Tls.ofMember(tls), new Handshake.Identity(Release.VERSION, "dev", "token"), token -> true);
    }

    /** One end of a connection. */
    interface End {
        void use(Socket socket) throws Exception;
    }

    /** What the caller and the member threw, or null. */
    static List<Throwable> shake(Handshake caller, Handshake member) throws Exception {
        return connect(caller::onConnect, member::onAccept);
    }

    private static List<Throwable> connect(End caller, End member) throws Exception {
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                Socket calling = new Socket(server.getInetAddress(), server.getLocalPort());
                Socket called = server.accept()) {
            FutureTask<Throwable> accepted = new FutureTask<>(() -> useAndHangUp(member, called));
            new Thread(accepted).start();
            return Arrays.asList(useAndHangUp(caller, calling), accepted.get());
        }
    }

    private static Throwable useAndHangUp(End end, Socket socket) throws IOException {
        Throwable thrown = catchThrowable(() -> end.use(socket));
        socket.shutdownOutput();
        return thrown;
    }

    /** The relay has no secret. It opens TLS to each side, and passes the handshake's messages on unchanged. */
    @Test
    void aRelayIsRefusedByBothSides() throws Exception {
        Tls relay = Tls.ofMember(new TlsConfig());
        Handshake member = member(secret("a"));
        List<Throwable> behindRelay = new ArrayList<>();
        List<Throwable> beforeRelay = connect(client(secret("a"))::onConnect, fromClient -> {
            TlsLine front = new TlsLine(fromClient, relay.newEngine(/* isCaller= */ false));
            End passing = toMember -> {
                TlsLine back = new TlsLine(toMember, relay.newEngine(/* isCaller= */ true));
                front.send(back.receive().readAllBytes());
                back.send(front.receive().readAllBytes());
                front.send(back.receive().readAllBytes());
            };
            behindRelay.addAll(connect(passing, member::onAccept));
        });
        assertThat(behindRelay.get(0)).isNull();
        assertThat(behindRelay.get(1)).hasMessageContaining("does not know the secret");
        assertThat(beforeRelay.get(0)).hasMessageContaining("something in between");
    }

    @Test
    void aMemberThatOnlyClaimsToKnowTheSecretIsRefused() throws Exception {
        End impostor = socket -> {
            TlsLine line = new TlsLine(socket, Tls.ofMember(new TlsConfig()).newEngine(/* isCaller= */ false));
            line.send(Secret.nonce());
            line.receive();
            line.send(Arrays.copyOf(new byte[] {1}, 3 + Secret.PROOF_BYTES));
        };
        assertThat(connect(client(secret("a"))::onConnect, impostor).get(0))
                .hasMessageContaining("its secret is not the one");
    }

    @Test
    void anOlderTlsIsRefused() throws Exception {
        SSLEngine older = SSLContext.getDefault().createSSLEngine();
        older.setUseClientMode(true);
        older.setEnabledProtocols(new String[] {"TLSv1.2"});
        assertThat(connect(socket -> new TlsLine(socket, older).handOver(), member(secret("a"))::onAccept)
                        .get(1))
                .hasMessageContaining("TLSv1.2");
    }

    @Test
    void holdersOfOneSecretLetEachOtherIn() throws Exception {
        assertThat(shake(client(secret("a")), member(secret("a")))).containsOnlyNulls();
    }

    @Test
    void bothSidesRefuseAnotherSecret() throws Exception {
        List<Throwable> thrown = shake(client(secret("a")), member(secret("b")));
        assertThat(thrown.get(0)).hasMessageContaining("its secret is not the one in " + directory.resolve("a"));
        assertThat(thrown.get(1)).hasMessageContaining("does not know the secret");
    }

    @Test
    void anotherReleaseIsRefusedWithBothVersions() throws Exception {
        Handshake older = new Handshake(
                secret("a"), Tls.ofClient(new TlsConfig()), new Handshake.Identity("0.0.9", "dev", ""), token -> false);
        assertThat(shake(older, member(secret("a"))))
                .allSatisfy(
                        thrown -> assertThat(thrown).hasMessageContainingAll(Release.VERSION, "0.0.9", "same release"));
    }

    @Test
    void aGeneratedSecretIsForItsOwnerAlone() throws IOException {
        secret("a");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(directory.resolve("a"))))
                .isEqualTo("rw-------");
        assertThat(Disk.local().list(directory)).containsExactly("a");
    }

    @Test
    void aCopyThatAnEditorSavedIsTheSameSecret() throws Exception {
        Secret original = secret("a");
        Files.writeString(
                directory.resolve("copy"),
                "\uFEFF " + Files.readString(directory.resolve("a")).strip() + "\r\n\r\n");
        assertThat(shake(client(secret("copy")), member(original))).containsOnlyNulls();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "short", "two words that are long enough"})
    void aFileThatHoldsNoSecretIsNamed(String text) throws IOException {
        Path file = Files.writeString(directory.resolve("bad"), text);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Secret.read(file))
                .withMessageContaining(file + " holds no secret");
    }
}
