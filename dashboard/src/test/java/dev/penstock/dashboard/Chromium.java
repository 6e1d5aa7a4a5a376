package dev.penstock.dashboard;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.remote.RemoteWebDriver;

/** Chromium's headless shell, which has none of the full browser's background services and can reach only 127.0.0.1. */
record Chromium(ChromeDriverService service, RemoteWebDriver driver) implements AutoCloseable {
    /** Starts the one on the {@code PATH}. Without one it skips the test, unless {@code penstock.requireChromium} is set. */
    static Chromium start(Path networkLog) throws IOException {
        File browser = find("chromium-headless-shell");
        File chromedriver = find("chromedriver");
        ChromeDriverService service = new ChromeDriverService.Builder()
                .usingDriverExecutable(chromedriver)
                .usingPort(freePort())
                .build();
        ChromeOptions options = new ChromeOptions()
                .setBinary(browser)
                .addArguments(
                        "--log-net-log=" + networkLog,
                        "--window-size=1280,985",
                        "--hide-scrollbars",
                        "--remote-debugging-pipe",
                        "--disable-gpu",
                        "--disable-dev-shm-usage",
                        "--disable-quic",
                        "--no-proxy-server",
                        "--disable-background-networking",
                        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox"); // Chromium refuses to start as root with it.
        }
        service.start();
        try {
            return new Chromium(service, new RemoteWebDriver(service.getUrl(), options, false));
        } catch (RuntimeException e) {
            service.stop();
            throw e;
        }
    }

    private static File find(String program) {
        Optional<File> found = Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
                .map(directory -> new File(directory, program))
                .filter(File::canExecute)
                .findFirst();
        String missing =
                program + " is not on the PATH. Install the packages chromium-headless-shell and chromium-driver.";
        assumeTrue(found.isPresent() || Boolean.getBoolean("penstock.requireChromium"), missing);
        return found.orElseThrow(() -> new IllegalStateException(missing));
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    @Override
    public void close() {
        try {
            driver.quit();
        } finally {
            service.stop();
        }
    }
}
