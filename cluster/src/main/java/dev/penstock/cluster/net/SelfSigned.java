package dev.penstock.cluster.net;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Signature;
import java.security.spec.ECGenParameterSpec;
import java.util.HexFormat;
import java.util.List;
import javax.security.auth.x500.X500Principal;

/** Makes the certificate of a member that was given none. The JDK reads certificates, but has no API that writes one. */
final class SelfSigned {
    private static final int INTEGER = 0x02;
    private static final int BIT_STRING = 0x03;
    private static final int UTC_TIME = 0x17;
    private static final int GENERALIZED_TIME = 0x18;
    private static final int SEQUENCE = 0x30;
    private static final byte[] ECDSA_WITH_SHA256 = HexFormat.of().parseHex("300a06082a8648ce3d040302");

    private SelfSigned() {}

    /** A new key, which never leaves this process, in an X.509 certificate that never expires (RFC 5280, section 4.1). */
    static Credentials generate() throws GeneralSecurityException {
        KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
        generator.initialize(new ECGenParameterSpec("secp256r1"));
        KeyPair keys = generator.generateKeyPair();
        byte[] name = new X500Principal("CN=Penstock member").getEncoded();
        byte[] serialNumber = der(INTEGER, new byte[] {1});
        byte[] validity = der(
                SEQUENCE,
                der(UTC_TIME, "700101000000Z".getBytes(UTF_8)),
                der(GENERALIZED_TIME, "99991231235959Z".getBytes(UTF_8)));
        byte[] publicKey = keys.getPublic().getEncoded();
        byte[] body = der(SEQUENCE, serialNumber, ECDSA_WITH_SHA256, name, validity, name, publicKey);

        Signature signer = Signature.getInstance("SHA256withECDSA");
        signer.initSign(keys.getPrivate());
        signer.update(body);
        byte[] noUnusedBits = {0};
        byte[] certificate = der(SEQUENCE, body, ECDSA_WITH_SHA256, der(BIT_STRING, noUnusedBits, signer.sign()));
        return new Credentials(List.of(Credentials.parse(certificate)), keys.getPrivate());
    }

    /** A tag, the length of the parts, which is under 64 KiB, and the parts. */
    private static byte[] der(int tag, byte[]... parts) {
        ByteArrayOutputStream content = new ByteArrayOutputStream();
        for (byte[] part : parts) {
            content.writeBytes(part);
        }
        ByteArrayOutputStream value = new ByteArrayOutputStream();
        value.write(tag);
        if (content.size() > 0xff) {
            value.write(0x82);
            value.write(content.size() >> 8);
        } else if (content.size() > 0x7f) {
            value.write(0x81);
        }
        value.write(content.size());
        value.writeBytes(content.toByteArray());
        return value.toByteArray();
    }
}
