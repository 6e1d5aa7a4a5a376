package dev.penstock.io.watch;

import java.io.File;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.regex.Pattern;

/** The names that rotation gives. They are worked out backwards, so that files are matched by lookup and not in pairs. */
final class RotatedNames {
    private static final Pattern GENERATION = Pattern.compile("(\\.\\d{1,3})?(\\.gz)?$");
    private static final Pattern NUMBER_OR_DATE = Pattern.compile("[._-]\\d[\\d._-]*(\\.gz)?");

    private RotatedNames() {}

    /** The names that this may be a rotated form of: app.log is among those of app.log.1, app.log.gz and app-1.log. */
    static Set<String> originals(String name) {
        Set<String> originals = new LinkedHashSet<>();
        String plain = name.endsWith(".gz") ? name.substring(0, name.length() - ".gz".length()) : name;
        int dot = plain.lastIndexOf('.');
        for (int end = name.lastIndexOf(File.separatorChar) + 2; end < name.length(); end++) {
            if (!Character.isLetterOrDigit(name.charAt(end))) {
                originals.add(name.substring(0, end));
                if (end < dot) {
                    originals.add(name.substring(0, end) + plain.substring(dot));
                }
            }
        }
        return originals;
    }

    /** Gives app.log for app.log.1, whose next name is app.log.2.gz. */
    static String withoutGeneration(String name) {
        return GENERATION.matcher(name).replaceFirst("");
    }

    /** Whether the name only adds a number or a date to the original, and so can hardly be another writer's. */
    static boolean isGeneration(String name, String original) {
        return name.startsWith(original)
                && NUMBER_OR_DATE.matcher(name.substring(original.length())).matches();
    }
}
