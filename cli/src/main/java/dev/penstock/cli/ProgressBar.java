package dev.penstock.cli;

import dev.penstock.dashboard.JobView;
import dev.penstock.dashboard.JobWatch;
import dev.penstock.job.Job;
import dev.penstock.job.JobStatus;
import java.text.NumberFormat;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Shows how far the oldest running bounded job has come. One that ends within a second shows nothing. */
final class ProgressBar extends Thread {
    private static final long FIRST_MILLIS = 1000;
    private static final long INTERVAL_MILLIS = 200;
    private static final int CELLS = 24;

    private final Supplier<List<Job>> jobs;
    private final StatusLine line;
    private @Nullable JobWatch watch;

    ProgressBar(Supplier<List<Job>> jobs, StatusLine line) {
        super("penstock-progress");
        this.jobs = jobs;
        this.line = line;
        setDaemon(true);
    }

    @Override
    public void run() {
        try {
            for (Thread.sleep(FIRST_MILLIS); ; Thread.sleep(INTERVAL_MILLIS)) {
                draw();
            }
        } catch (InterruptedException e) {
            line.close();
        }
    }

    private void draw() {
        for (Job job : jobs.get()) {
            if (job.getStatus() == JobStatus.RUNNING && job.getMetrics().graph().bounded()) {
                if (watch != null && watch.job() == job) {
                    line.show(text(watch.look().summary()));
                } else {
                    watch = new JobWatch(job);
                    watch.look();
                }
                return;
            }
        }
        line.erase();
    }

    static String text(JobView.Summary job) {
        NumberFormat compact = NumberFormat.getCompactNumberInstance(Locale.US, NumberFormat.Style.SHORT);
        compact.setMaximumFractionDigits(1);
        String items = compact.format(job.itemsRead()) + " read  " + compact.format(job.readPerSecond()) + "/s";
        Double progress = job.progress();
        if (progress == null) {
            return items;
        }
        int filled = (int) (progress * CELLS);
        Long seconds = job.secondsLeft();
        String left = seconds == null
                ? ""
                : String.format(Locale.ROOT, "  %d:%02d:%02d left", seconds / 3600, seconds / 60 % 60, seconds % 60);
        return "█".repeat(filled) + "░".repeat(CELLS - filled) + " " + (int) (progress * 100) + "%  " + items
                + (progress == 1 ? "  finishing" : left);
    }
}
