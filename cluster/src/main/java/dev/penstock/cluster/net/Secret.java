package dev.penstock.cluster.net;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.penstock.storage.FileKind;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.HexFormat;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** What the members and clients of a cluster prove to each other that they know: the text of a file. */
public final class Secret {
    static final int PROOF_BYTES = 32;

    private static final String ALGORITHM = "HmacSHA256";
    private static final SecureRandom RANDOM = new SecureRandom();
    private static final int MAX_FILE_BYTES = 4096;

    private final Path file;
    private final SecretKeySpec key;

    private Secret(Path file, String text) {
        this.file = file;
        this.key = new SecretKeySpec(text.getBytes(UTF_8), ALGORITHM);
    }

    /** Reads a secret. A byte-order mark and white space around it, which editors add, are no part of it. */
    public static Secret read(Path file) {
        String text;
        try (InputStream in = Files.newInputStream(file)) {
            text = new String(in.readNBytes(MAX_FILE_BYTES + 1), UTF_8)
                    .replace("\uFEFF", "")
                    .strip();
        } catch (IOException e) {
            throw new IllegalArgumentException(
                    "Cannot read the secret file " + file + " (" + e.getClass().getSimpleName()
                            + "). It is the file \"secret\" in the cluster's data directory, or a copy of that.",
                    e);
        }
        if (!text.matches("[!-~]{16,1024}")) {
            throw new IllegalArgumentException(
                    file + " holds no secret: that is one word of 16 to 1,024 ASCII characters,"
                            + " saved as UTF-8. Copy the file \"secret\" from the cluster's data directory.");
        }
        return new Secret(file, text);
    }

    /** Reads a secret, after generating it into a file that only its owner can read if there is none. */
    public static Secret readOrCreate(Path file) throws IOException {
        if (FileKind.of(file) == FileKind.MISSING) {
            Path draft = Files.createTempFile(
                    file.getParent(),
                    ".secret",
                    "",
                    PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
            try {
                Files.writeString(
                        draft,
                        HexFormat.of().formatHex(nonce()) + "\n",
                        StandardOpenOption.WRITE,
                        StandardOpenOption.SYNC);
                Files.createLink(file, draft);
            } catch (FileAlreadyExistsException e) {
                // Another member was first.
            } finally {
                Files.delete(draft);
            }
        }
        return read(file);
    }

    /** Random bytes, as many as a proof has. */
    static byte[] nonce() {
        byte[] bytes = new byte[PROOF_BYTES];
        RANDOM.nextBytes(bytes);
        return bytes;
    }

    /** What only a holder of the secret can compute from these parts. */
    byte[] prove(byte[] challenge, String... parts) {
        try {
            Mac mac = Mac.getInstance(ALGORITHM);
            mac.init(key);
            mac.update(challenge);
            for (String part : parts) {
                mac.update((part.length() + ":" + part).getBytes(UTF_8));
            }
            return mac.doFinal();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("This JVM has no " + ALGORITHM, e);
        }
    }

    Path file() {
        return file;
    }
}
