package dev.penstock.cluster.net;

import static java.util.Objects.requireNonNull;

import dev.penstock.job.TlsConfig;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import org.jspecify.annotations.Nullable;

/** The TLS of one member or client: the certificate that it shows, and what it asks of the other side's. */
public final class Tls {
    private static final String[] PROTOCOLS = {"TLSv1.3"};

    /** Every TLS 1.3 has it, and processors have instructions for it. */
    private static final String[] CIPHERS = {"TLS_AES_128_GCM_SHA256"};

    /** What the JDK calls the key exchange of TLS 1.3 when it checks a certificate. */
    private static final String KEY_EXCHANGE = "UNKNOWN";

    private final SSLContext context;
    private final @Nullable Path authoritiesFile;
    private final @Nullable X509TrustManager authorities;

    private Tls(TlsConfig config, boolean isMember) {
        this.authoritiesFile = config.getAuthoritiesFile();
        Path certificate = config.getCertificateFile();
        try {
            KeyStore own = emptyStore();
            char[] noPassword = {};
            if (certificate != null || isMember) {
                Credentials shown = certificate == null
                        ? SelfSigned.generate()
                        : Credentials.read(certificate, requireNonNull(config.getKeyFile()));
                own.setKeyEntry("own", shown.key(), noPassword, shown.chain().toArray(X509Certificate[]::new));
            }
            KeyManagerFactory keys = KeyManagerFactory.getInstance("SunX509");
            keys.init(own, noPassword);
            this.context = SSLContext.getInstance(PROTOCOLS[0]);
            context.init(keys.getKeyManagers(), new TrustManager[] {new JudgedLater()}, null);
            this.authorities = authoritiesFile == null ? null : trusting(Credentials.readCertificates(authoritiesFile));
        } catch (GeneralSecurityException | IOException e) {
            throw new IllegalStateException("This JVM cannot set up TLS 1.3: " + e, e);
        }
    }

    /**
     * That of a member, which makes itself a certificate unless it is given one.
     *
     * @throws IllegalArgumentException if a file is not what it should be
     */
    public static Tls ofMember(TlsConfig config) {
        if (config.getAuthoritiesFile() != null && config.getCertificateFile() == null) {
            throw new IllegalArgumentException("A member that asks for certificates from " + config.getAuthoritiesFile()
                    + " needs one of its own, or the other members would refuse it. Give it a certificate and a key.");
        }
        return new Tls(config, /* isMember= */ true);
    }

    static Tls ofClient(TlsConfig config) {
        return new Tls(config, /* isMember= */ false);
    }

    /** It stays in memory, where PKCS #12 would only spend time on deriving a key from no password. */
    private static KeyStore emptyStore() throws GeneralSecurityException, IOException {
        KeyStore store = KeyStore.getInstance("JKS");
        store.load(null, null);
        return store;
    }

    private static X509TrustManager trusting(List<X509Certificate> certificates)
            throws GeneralSecurityException, IOException {
        KeyStore store = emptyStore();
        for (X509Certificate certificate : certificates) {
            store.setCertificateEntry("authority " + store.size(), certificate);
        }
        TrustManagerFactory factory = TrustManagerFactory.getInstance("PKIX");
        factory.init(store);
        return (X509TrustManager) factory.getTrustManagers()[0];
    }

    /** An engine for one connection. It is told no address, so it never resumes a session. */
    SSLEngine newEngine(boolean isCaller) {
        SSLEngine engine = context.createSSLEngine();
        engine.setUseClientMode(isCaller);
        engine.setEnabledProtocols(PROTOCOLS);
        engine.setEnabledCipherSuites(CIPHERS);
        engine.setWantClientAuth(authorities != null);
        return engine;
    }

    /** What is wrong with the certificates that the other side showed, as the end of a sentence; empty if nothing is. */
    String objectionTo(List<X509Certificate> chain, boolean isOfCaller) {
        if (authorities == null) {
            return "";
        }
        if (chain.isEmpty()) {
            return "showed no certificate, and needs one from an authority in " + authoritiesFile + ".";
        }
        X509Certificate[] shown = chain.toArray(X509Certificate[]::new);
        try {
            shown[0].checkValidity(); // The JDK leaves this out for one that is itself in the file.
            if (isOfCaller) {
                authorities.checkClientTrusted(shown, KEY_EXCHANGE);
            } else {
                authorities.checkServerTrusted(shown, KEY_EXCHANGE);
            }
            return "";
        } catch (CertificateException e) {
            return "showed the certificate \"" + shown[0].getSubjectX500Principal() + "\", which the authorities in "
                    + authoritiesFile + " do not vouch for (" + e.getMessage() + ").";
        }
    }

    /**
     * Lets TLS establish only that the other side has the key of its certificate. {@link Handshake} then judges the
     * certificate, when a refusal can be explained in words.
     */
    private static final class JudgedLater implements X509TrustManager {
        @Override
        public void checkClientTrusted(X509Certificate[] chain, String keyExchange) {}

        @Override
        public void checkServerTrusted(X509Certificate[] chain, String keyExchange) {}

        @Override
        public X509Certificate[] getAcceptedIssuers() {
            return new X509Certificate[0];
        }
    }
}
