package dev.penstock.cluster.net;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.regex.Pattern;

/** A certificate, followed by those that issued it, and its private key. */
record Credentials(List<X509Certificate> chain, PrivateKey key) {
    /** Reads PEM files, and refuses now what would only fail in a handshake. */
    static Credentials read(Path certificateFile, Path keyFile) {
        List<X509Certificate> chain = readCertificates(certificateFile);
        X509Certificate own = chain.get(0);
        try {
            own.checkValidity();
        } catch (CertificateException e) {
            throw new IllegalArgumentException(
                    "The certificate in " + certificateFile + " is valid only from "
                            + own.getNotBefore().toInstant() + " to "
                            + own.getNotAfter().toInstant() + ". Renew it.",
                    e);
        }
        List<byte[]> keys = blocksOf(keyFile, "PRIVATE KEY");
        if (keys.isEmpty()) {
            throw new IllegalArgumentException(keyFile + " has no line \"-----BEGIN PRIVATE KEY-----\". A key that is"
                    + " encrypted or in another form can be converted with: openssl pkey -in OLD -out NEW");
        }
        try {
            PrivateKey key = KeyFactory.getInstance(own.getPublicKey().getAlgorithm())
                    .generatePrivate(new PKCS8EncodedKeySpec(keys.get(0)));
            checkPair(own, key);
            return new Credentials(chain, key);
        } catch (GeneralSecurityException e) {
            throw new IllegalArgumentException(
                    keyFile + " does not hold the RSA, EC or EdDSA key of the first certificate in " + certificateFile,
                    e);
        }
    }

    private static void checkPair(X509Certificate certificate, PrivateKey key) throws GeneralSecurityException {
        Signature signature = Signature.getInstance(
                switch (key.getAlgorithm()) {
                    case "RSA" -> "SHA256withRSA";
                    case "EC" -> "SHA256withECDSA";
                    default -> key.getAlgorithm();
                });
        byte[] sample = "sample".getBytes(UTF_8);
        signature.initSign(key);
        signature.update(sample);
        byte[] signed = signature.sign();
        signature.initVerify(certificate.getPublicKey());
        signature.update(sample);
        if (!signature.verify(signed)) {
            throw new GeneralSecurityException("What the key signs, the certificate does not verify");
        }
    }

    /** The certificates in a PEM file, of which there is at least one. */
    static List<X509Certificate> readCertificates(Path file) {
        List<X509Certificate> certificates = new ArrayList<>();
        try {
            for (byte[] block : blocksOf(file, "CERTIFICATE")) {
                certificates.add(parse(block));
            }
        } catch (CertificateException e) {
            throw new IllegalArgumentException("A certificate in " + file + " is damaged: " + e.getMessage(), e);
        }
        if (certificates.isEmpty()) {
            throw new IllegalArgumentException(file + " has no line \"-----BEGIN CERTIFICATE-----\". Give a PEM file;"
                    + " openssl x509 and openssl pkcs12 convert other forms.");
        }
        return certificates;
    }

    static X509Certificate parse(byte[] der) throws CertificateException {
        return (X509Certificate)
                CertificateFactory.getInstance("X.509").generateCertificate(new ByteArrayInputStream(der));
    }

    private static List<byte[]> blocksOf(Path file, String label) {
        try {
            return Pattern.compile("-----BEGIN " + label + "-----([^-]*)-----END")
                    .matcher(Files.readString(file, ISO_8859_1))
                    .results()
                    .map(block -> Base64.getMimeDecoder().decode(block.group(1)))
                    .toList();
        } catch (IOException | IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    "Cannot read the PEM file " + file + " (" + e.getClass().getSimpleName() + ")", e);
        }
    }
}
