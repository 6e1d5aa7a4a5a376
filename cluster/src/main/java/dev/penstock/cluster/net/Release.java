package dev.penstock.cluster.net;

import java.util.ResourceBundle;

/** Which Penstock this is. Members and clients must be of one release, since they exchange its classes. */
public final class Release {
    /** The build writes this into a resource. */
    public static final String VERSION =
            ResourceBundle.getBundle("dev.penstock.cluster.net.build").getString("version");

    private Release() {}
}
