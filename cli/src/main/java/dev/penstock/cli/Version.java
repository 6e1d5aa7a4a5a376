package dev.penstock.cli;

import dev.penstock.cluster.net.Release;
import picocli.CommandLine.IVersionProvider;

/** What {@code --version} prints. */
final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
        return new String[] {"penstock " + Release.VERSION};
    }
}
