package dev.penstock.cluster.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.penstock.io.Disk;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.FutureTask;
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

    /** What the caller and the member threw, or null. */
    private static List<Throwable> shake(Handshake caller, Handshake member) throws Exception {
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                Socket calling = new Socket(server.getInetAddress(), server.getLocalPort());
                Socket called = server.accept()) {
            FutureTask<Throwable> accepted = new FutureTask<>(() -> catchThrowable(() -> member.onAccept(called)));
            new Thread(accepted).start();
            return Arrays.asList(catchThrowable(() -> caller.onConnect(calling)), accepted.get());
        }
    }

    @Test
    void holdersOfOneSecretLetEachOtherIn() throws Exception {
        assertThat(shake(Handshake.ofClient(secret("a"), "dev"), Handshake.ofClient(secret("a"), "dev")))
                .containsOnlyNulls();
    }

    @Test
    void bothSidesRefuseAnotherSecret() throws Exception {
        List<Throwable> thrown = shake(Handshake.ofClient(secret("a"), "dev"), Handshake.ofClient(secret("b"), "dev"));
        assertThat(thrown.get(0)).hasMessageContaining("its secret is not the one in " + directory.resolve("a"));
        assertThat(thrown.get(1)).hasMessageContaining("does not know the secret");
    }

    @Test
    void anotherReleaseIsRefusedWithBothVersions() throws Exception {
        Handshake older = new Handshake(secret("a"), new Handshake.Identity("0.0.9", "dev", ""), token -> false);
        assertThat(shake(older, Handshake.ofClient(secret("a"), "dev")))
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
        assertThat(shake(Handshake.ofClient(secret("copy"), "dev"), Handshake.ofClient(original, "dev")))
                .containsOnlyNulls();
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
