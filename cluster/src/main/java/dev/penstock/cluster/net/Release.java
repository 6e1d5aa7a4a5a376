package dev.penstock.cluster.net;

/** Which Penstock this is. Members and clients must be of one release, since they exchange its classes. */
public final class Release {
    public static final String VERSION = "0.1.0-SNAPSHOT";

    private Release() {}
}
