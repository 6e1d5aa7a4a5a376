package dev.penstock.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Decides who may ask. Any site that the user visits can send requests to loopback, and so can other local users. */
record Access(String token) {
    static final String TOKEN_VARIABLE = "PENSTOCK_UI_TOKEN";

    private static final Pattern TOKEN = Pattern.compile("[\\w-]{16,}");

    /** Any port will do, so that the page works through a tunnel. */
    private static final Pattern LOOPBACK =
            Pattern.compile("(127\\.0\\.0\\.1|localhost|\\[::1])(:\\d+)?", Pattern.CASE_INSENSITIVE);

    /** Access by the user's token, or without one by a random one. */
    static Access withToken(@Nullable String given) {
        if (given == null) {
            byte[] random = new byte[16];
            new SecureRandom().nextBytes(random);
            return new Access(HexFormat.of().formatHex(random));
        }
        if (!TOKEN.matcher(given.strip()).matches()) {
            throw new IllegalArgumentException(TOKEN_VARIABLE + " must be 16 or more letters, digits, '-' or '_'."
                    + " Make one with: openssl rand -hex 16");
        }
        return new Access(given.strip());
    }

    /** Whether a request names this machine, which one through a rebound DNS name does not, and is from no other site. */
    static boolean isSameOrigin(Headers request) {
        String host = request.getFirst("Host");
        String origin = request.getFirst("Origin");
        return host != null
                && LOOPBACK.matcher(host).matches()
                && (origin == null || origin.equalsIgnoreCase("http://" + host));
    }

    boolean hasToken(Headers request) {
        String given = request.getFirst("Authorization");
        return given != null && MessageDigest.isEqual(given.getBytes(UTF_8), ("Bearer " + token).getBytes(UTF_8));
    }
}
