package dev.penstock.cluster;

import dev.penstock.job.TlsConfig;
import java.nio.file.Files;
import java.nio.file.Path;

/** A certificate authority in a directory, made with openssl as a user would. */
public record Authority(Path directory) {
    public static final String EC = "ec -pkeyopt ec_paramgen_curve:P-256";

    public static Authority create(Path directory) throws Exception {
        Authority authority = new Authority(Files.createDirectories(directory));
        authority.openssl("req -x509 -nodes -subj /CN=authority -keyout ca.key -out ca.pem -newkey " + EC);
        return authority;
    }

    public Path certificate() {
        return directory.resolve("ca.pem");
    }

    /** Settings that show a new certificate, and trust this authority. */
    public TlsConfig issue(String name, String keyType) throws Exception {
        openssl("req -x509 -nodes -CA ca.pem -CAkey ca.key -addext basicConstraints=CA:FALSE -subj /CN=" + name
                + " -keyout " + name + ".key -out " + name + ".pem -newkey " + keyType);
        return new TlsConfig()
                .setCertificate(directory.resolve(name + ".pem"), directory.resolve(name + ".key"))
                .setAuthorities(certificate());
    }

    public void openssl(String arguments) throws Exception {
        Programs.run(new ProcessBuilder(("openssl " + arguments).split(" ", -1)).directory(directory.toFile()));
    }
}
