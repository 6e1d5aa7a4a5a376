package dev.penstock.cluster;

import dev.penstock.Penstock;
import dev.penstock.cluster.net.Addresses;
import dev.penstock.job.ClientConfig;
import dev.penstock.job.EngineConfig;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** One cluster of two members in this JVM, with two threads each, for all tests that do it no harm. */
final class TwoMembers {
    static final Path DATA = temporaryDirectory();
    private static final List<Member> MEMBERS = start(DATA, 2);

    private TwoMembers() {}

    static ClientConfig clientConfig() {
        return MEMBERS.get(0).clientConfig();
    }

    static String address() {
        return MEMBERS.get(0).address();
    }

    static Penstock connect() {
        return Penstock.connect(clientConfig());
    }

    static String freeAddress() throws IOException {
        return Addresses.freeOnLoopback(1).get(0);
    }

    static MemberConfig member(Path data) throws IOException {
        return new MemberConfig(data).setAddress(freeAddress()).setEngine(new EngineConfig().setThreads(2));
    }

    private static List<Member> start(Path data, int count) {
        try {
            List<Member> members = new ArrayList<>(List.of(Member.start(member(data))));
            while (members.size() < count) {
                members.add(Member.start(member(data).addMember(members.get(0).address())));
            }
            return members;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Under the build directory, since the members use it until the JVM ends. */
    private static Path temporaryDirectory() {
        try {
            return Files.createTempDirectory(Files.createDirectories(Path.of("target", "clusters")), "data");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
