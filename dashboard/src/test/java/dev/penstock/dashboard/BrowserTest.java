package dev.penstock.dashboard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.Penstock;
import dev.penstock.io.Sinks;
import dev.penstock.io.Sources;
import dev.penstock.job.Counter;
import dev.penstock.job.CounterScope;
import dev.penstock.job.EngineConfig;
import dev.penstock.job.Job;
import dev.penstock.job.JobStatus;
import dev.penstock.pipeline.Pipeline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.remote.RemoteWebDriver;

/** Uses the page in real Chromium, and leaves screenshots in {@code target/screenshots}. */
class BrowserTest {
    @TempDir
    static Path logs;

    private static Chromium chromium;

    private final Penstock engine =
            Penstock.embedded(new EngineConfig().setThreads(2).setBatchSize(64).setQueueSize(4));
    private final Dashboard dashboard = Dashboard.start(engine);
    private final RemoteWebDriver browser = chromium.driver();

    @TempDir
    Path checkpoints;

    @BeforeAll
    static void startBrowser() throws IOException {
        chromium = Chromium.start(logs.resolve("network.json"));
    }

    @AfterAll
    static void closeBrowserAndCheckWhatItRequested() throws IOException {
        if (chromium != null) {
            chromium.close();
            String log = Files.readString(logs.resolve("network.json"));
            assertThat(Pattern.compile("\"url\":\"(\\w+://[^/\"]*)")
                            .matcher(log)
                            .results()
                            .map(url -> url.group(1)))
                    .isNotEmpty()
                    .allMatch(server -> server.startsWith("http://127.0.0.1:"));
        }
    }

    @AfterEach
    void closeEngine() {
        engine.close();
        dashboard.close();
    }

    private String textOf(String selector) {
        return (String)
                browser.executeScript("return document.querySelector(arguments[0])?.textContent ?? ''", selector);
    }

    private void awaitText(String selector, String text) throws InterruptedException {
        Jobs.await(() -> textOf(selector).contains(text));
    }

    private void click(String action) throws InterruptedException {
        By button = By.cssSelector("[data-action=" + action + "]:enabled");
        Jobs.await(() -> !browser.findElements(button).isEmpty());
        browser.findElement(button).click();
    }

    private void screenshot(String name) throws IOException {
        Path directory = Files.createDirectories(Path.of("target", "screenshots"));
        Files.write(directory.resolve(name + ".png"), browser.getScreenshotAs(OutputType.BYTES));
    }

    @Test
    void marksTheSlowStageAndControlsTheJob() throws Exception {
        Job job = Jobs.withSlowStage(engine, checkpoints);
        browser.get(dashboard.uri().toString());

        awaitText(".graph .slow", "look up customer");
        awaitText("#bottleneck", "orders waits");
        awaitText("#time", "Held by split 0 of orders");
        awaitText("#safety", "Holds");
        screenshot("running");
        assertThat(browser.findElements(By.cssSelector(".graph .slow"))).hasSize(1);
        assertThat(textOf(".pair")).contains("discounts");
        assertThat(browser.getCurrentUrl()).doesNotContain(dashboard.token());

        click("suspend");
        awaitText("h1 .badge", "suspended");
        assertThat(job.getStatus()).isEqualTo(JobStatus.SUSPENDED);
        click("resume");
        click("cancel");
        browser.switchTo().alert().accept();
        awaitText("h1 .badge", "cancelled");

        assertThat(job.getStatus()).isEqualTo(JobStatus.CANCELLED);
    }

    @Test
    void asksForTheTokenAndShowsUsersTextAsText() throws Exception {
        Jobs.failedWithHostileText(engine);
        browser.get(dashboard.uri().resolve("/").toString());
        Jobs.await(() -> browser.findElement(By.id("login")).isDisplayed());
        assertThat(textOf("main") + textOf("nav")).isEmpty();

        browser.findElement(By.id("token")).sendKeys(dashboard.token() + "\n");
        awaitText("#failure", "IllegalArgumentException: " + Jobs.HOSTILE);
        browser.findElement(By.tagName("summary")).click();
        screenshot("failed");

        assertThat(List.of("h1", "nav", "tbody", ".pair"))
                .allSatisfy(place -> assertThat(textOf(place)).contains(Jobs.HOSTILE));
        assertThat(browser.findElements(By.cssSelector("main img, nav img"))).isEmpty();
    }

    @Test
    void showsProgressAndKeepsTheOutcomeWhenTheServerHasGone() throws Exception {
        CountDownLatch seen = new CountDownLatch(1);
        Pipeline pipeline = Pipeline.create();
        pipeline.readFrom(Sources.generate(1, i -> i)).writeTo(Sinks.forEach(item -> {
            Counter.SUBTASKS.add(8);
            Counter.SUBTASKS_DONE.add(2);
            CounterScope.showSubTasks(() -> Stream.of("rows from 500", Jobs.HOSTILE));
            seen.await();
        }));
        Job job = engine.newJob(pipeline);
        browser.get(dashboard.uri().toString());
        awaitText("#progress", "25% · 2 of 8 sub-tasks");
        awaitText(".pair", "rows from 500");
        assertThat(textOf(".pair")).contains(Jobs.HOSTILE);
        screenshot("progress");

        seen.countDown();
        job.join();
        dashboard.close();

        awaitText("#notice", "The process has ended");
        assertThat(textOf("h1 .badge")).isEqualTo("completed");
    }
}
