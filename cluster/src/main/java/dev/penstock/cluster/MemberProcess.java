package dev.penstock.cluster;

import dev.penstock.job.TlsConfig;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;

/** The process that {@link LocalCluster} starts for each member. */
final class MemberProcess {
    private MemberProcess() {}

    /**
     * Takes the data directory, the address, those of all members, the failure timeout, whether to end with the parent, and
     * the files of the certificate, key and authorities, each of which may be empty.
     */
    public static void main(String[] args) {
        boolean endsWithParent = Boolean.parseBoolean(args[4]);
        if (endsWithParent) {
            new Thread(MemberProcess::endWithParent, "penstock-parent").start();
        }
        try {
            MemberConfig config =
                    new MemberConfig(Path.of(args[0])).setAddress(args[1]).setFailureTimeout(Duration.parse(args[3]));
            Arrays.stream(args[2].split(",", -1)).forEach(config::addMember);
            config.setTls(tlsOf(args[5], args[6], args[7]));
            Member member = Member.startForThisProcess(config);
            if (!endsWithParent) {
                member.logMembersTo(System.err);
            }
        } catch (IOException | RuntimeException e) {
            System.err.println(e instanceof IllegalStateException ? e.getMessage() : e.toString());
            System.exit(1);
        }
    }

    private static TlsConfig tlsOf(String certificate, String key, String authorities) {
        TlsConfig tls = new TlsConfig();
        if (!certificate.isEmpty()) {
            tls.setCertificate(Path.of(certificate), Path.of(key));
        }
        return authorities.isEmpty() ? tls : tls.setAuthorities(Path.of(authorities));
    }

    /** Standard input is a pipe from the parent, which the system closes however that ends. */
    private static void endWithParent() {
        try {
            System.in.transferTo(OutputStream.nullOutputStream());
        } catch (IOException e) {
            // A broken pipe says the same.
        }
        System.out.flush();
        Runtime.getRuntime().halt(0);
    }
}
