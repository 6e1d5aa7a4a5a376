package dev.penstock.cluster.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.penstock.cluster.Authority;
import dev.penstock.job.ClientConfig;
import dev.penstock.job.TlsConfig;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Members and clients with certificates of the user's own. */
class CertificatesTest {
    @TempDir
    Path directory;

    private Authority authority;
    private TlsConfig member;

    @BeforeEach
    void issueAMembersCertificate() throws Exception {
        authority = Authority.create(directory);
        member = authority.issue("member", Authority.EC);
    }

    private List<Throwable> shake(TlsConfig caller, TlsConfig called) throws Exception {
        Secret secret = Secret.readOrCreate(directory.resolve("secret"));
        return HandshakeTest.shake(Handshake.ofClient(secret, caller, "dev"), HandshakeTest.member(secret, called));
    }

    private void assertRefused(String certificate, String key, String... words) {
        TlsConfig config = new TlsConfig().setCertificate(directory.resolve(certificate), directory.resolve(key));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Tls.ofMember(config))
                .withMessageContainingAll(words);
    }

    @ParameterizedTest
    @ValueSource(strings = {Authority.EC, "rsa:2048", "ed25519"})
    void certificatesOfOneAuthorityPass(String keyType) throws Exception {
        TlsConfig other = authority.issue("other", keyType);
        assertThat(shake(other, member)).containsOnlyNulls();
        assertThat(shake(member, other)).containsOnlyNulls();
    }

    @Test
    void aMemberWithAuthoritiesWantsACertificateFromThem() throws Exception {
        assertThat(shake(new TlsConfig(), member).get(0)).hasMessageContainingAll("showed no certificate", "ca.pem");
        TlsConfig stranger = Authority.create(directory.resolve("other"))
                .issue("stranger", Authority.EC)
                .setAuthorities(authority.certificate());
        assertThat(shake(stranger, member))
                .allSatisfy(thrown -> assertThat(thrown).hasMessageContainingAll("CN=stranger", "do not vouch"));
    }

    @Test
    void aClientWithAuthoritiesRefusesAnotherCertificate() throws Exception {
        assertThat(shake(member, new TlsConfig()).get(0)).hasMessageContainingAll("CN=Penstock member", "do not vouch");
    }

    @Test
    void aCertificateDoesNotReplaceTheSecret() throws Exception {
        Handshake caller = Handshake.ofClient(Secret.readOrCreate(directory.resolve("a")), member, "dev");
        Handshake called = HandshakeTest.member(Secret.readOrCreate(directory.resolve("b")), member);
        assertThat(HandshakeTest.shake(caller, called).get(1)).hasMessageContaining("does not know the secret");
    }

    @Test
    void oneFileThatWindowsSavedMayHoldKeyAndCertificate() throws Exception {
        String both = Files.readString(member.getKeyFile()) + Files.readString(member.getCertificateFile());
        Path file = Files.writeString(directory.resolve("both"), "\uFEFF" + both.replace("\n", "\r\n"));
        TlsConfig trusting = new TlsConfig().setAuthorities(authority.certificate());
        assertThat(shake(trusting, new TlsConfig().setCertificate(file, file))).containsOnlyNulls();
    }

    @Test
    void filesThatCannotWorkAreNamedAtOnce() throws Exception {
        authority.openssl("pkey -in member.key -aes128 -passout pass:word -out locked.key");
        authority.openssl("x509 -in member.pem -key member.key -days -1 -out expired.pem");
        assertRefused("missing.pem", "member.key", "missing.pem", "NoSuchFile");
        assertRefused("member.key", "member.key", "member.key", "BEGIN CERTIFICATE");
        assertRefused("member.pem", "locked.key", "locked.key", "openssl pkey");
        assertRefused("member.pem", "ca.key", "ca.key does not hold", "member.pem");
        assertRefused("expired.pem", "member.key", "expired.pem", "Renew it");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Tls.ofMember(new TlsConfig().setAuthorities(authority.certificate())))
                .withMessageContaining("needs one of its own");
    }

    @Test
    void certificatesAreNeverIgnoredForAPlainConnection() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Instances.connect(
                        new ClientConfig().setTls(member), getClass().getClassLoader()))
                .withMessageContaining("cannot be encrypted");
    }
}
