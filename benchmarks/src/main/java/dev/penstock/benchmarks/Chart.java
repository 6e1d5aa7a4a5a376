package dev.penstock.benchmarks;

import java.util.List;
import java.util.Locale;

/** Draws ratios as bars in SVG, on a ground of its own so that it reads on light and dark pages. */
final class Chart {
    private static final int ROW = 22;
    private static final int TOP = 44;
    private static final int LEFT = 170;
    private static final int BARS = 480;

    private Chart() {}

    static String svg(List<Report.Ratio> ratios) {
        double scale = BARS / ratios.stream().mapToDouble(Report.Ratio::value).reduce(1, Math::max);
        int bottom = TOP + ROW * ratios.size();
        StringBuilder svg = new StringBuilder(String.format(Locale.ROOT, """
                <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 720 %d" font-family="sans-serif" font-size="13" fill="#1f2328">
                <rect width="100%%" height="100%%" fill="#fff"/>
                <text x="12" y="24" font-size="15" font-weight="bold">Times better than the faster peer</text>
                """, bottom + 26));
        for (int i = 0; i < ratios.size(); i++) {
            Report.Ratio ratio = ratios.get(i);
            int y = TOP + ROW * i;
            double length = ratio.value() * scale;
            svg.append(String.format(
                    Locale.ROOT,
                    """
                    <text x="%d" y="%d" text-anchor="end">%s</text>
                    <rect x="%d" y="%d" width="%.1f" height="15" fill="#2f74c0"/>
                    <text x="%.1f" y="%d">%.1f</text>
                    """,
                    LEFT - 8,
                    y + 12,
                    ratio.name(),
                    LEFT,
                    y,
                    length,
                    LEFT + length + 6,
                    y + 12,
                    ratio.value()));
        }
        return svg.append(String.format(Locale.ROOT, """
                <path d="M%1$.1f %2$dV%3$d" stroke="#1f2328" stroke-dasharray="3"/>
                <text x="%1$.1f" y="%4$d" text-anchor="middle">the peer</text>
                </svg>
                """, LEFT + scale, TOP - 6, bottom, bottom + 16))
                .toString();
    }
}
