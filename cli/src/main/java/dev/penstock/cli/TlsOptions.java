package dev.penstock.cli;

import dev.penstock.job.TlsConfig;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The user's own certificates, for a member or a client. */
final class TlsOptions {
    @Option(
            names = "--tls-cert",
            paramLabel = "FILE",
            description = "A certificate of your own to show, as PEM. Traffic is encrypted without one too.")
    @Nullable
    Path certificate;

    @Option(names = "--tls-key", paramLabel = "FILE", description = "Its private key, unless that is in the same file.")
    @Nullable
    Path key;

    @Option(
            names = "--tls-ca",
            paramLabel = "FILE",
            description = "Accept only certificates from these authorities, as PEM.")
    @Nullable
    Path authorities;

    TlsConfig toConfig() {
        TlsConfig config = new TlsConfig();
        if (certificate != null) {
            config.setCertificate(certificate, key != null ? key : certificate);
        } else if (key != null) {
            throw new IllegalArgumentException("--tls-key needs --tls-cert");
        }
        return authorities == null ? config : config.setAuthorities(authorities);
    }
}
