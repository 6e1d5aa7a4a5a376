package dev.penstock.job;

import java.io.Serializable;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Certificates of your own for a member or client of a cluster, as PEM files. A cluster needs none: its connections are
 * encrypted anyway, and its secret is checked either way. Whoever is given this takes a copy.
 */
public final class TlsConfig implements Serializable {
    private @Nullable String certificateFile;
    private @Nullable String keyFile;
    private @Nullable String authoritiesFile;

    /**
     * Sets the certificate that this side shows.
     *
     * @param certificate the certificate, followed by any intermediate ones
     * @param key its private key in unencrypted PKCS #8; this may be the same file
     */
    public TlsConfig setCertificate(Path certificate, Path key) {
        this.certificateFile = certificate.toAbsolutePath().toString();
        this.keyFile = key.toAbsolutePath().toString();
        return this;
    }

    /** Refuses the other side unless its certificate is, or was issued by, one of those in this file. */
    public TlsConfig setAuthorities(Path certificates) {
        this.authoritiesFile = certificates.toAbsolutePath().toString();
        return this;
    }

    public @Nullable Path getCertificateFile() {
        return pathOf(certificateFile);
    }

    public @Nullable Path getKeyFile() {
        return pathOf(keyFile);
    }

    public @Nullable Path getAuthoritiesFile() {
        return pathOf(authoritiesFile);
    }

    private static @Nullable Path pathOf(@Nullable String file) {
        return file == null ? null : Path.of(file);
    }

    /** An independent copy. */
    public TlsConfig copy() {
        TlsConfig copy = new TlsConfig();
        copy.certificateFile = certificateFile;
        copy.keyFile = keyFile;
        copy.authoritiesFile = authoritiesFile;
        return copy;
    }
}
