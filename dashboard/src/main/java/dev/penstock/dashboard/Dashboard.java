package dev.penstock.dashboard;

import com.sun.net.httpserver.HttpServer;
import dev.penstock.Penstock;
import dev.penstock.job.Job;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/**
 * A page on 127.0.0.1 that shows jobs, and can suspend, resume and cancel them. It does not keep the process alive.
 *
 * <pre>{@code
 * try (Penstock engine = Penstock.embedded(); Dashboard dashboard = Dashboard.start(engine)) {
 *     engine.newJob(pipeline).join();
 * }
 * }</pre>
 *
 * Requests must bring a token, which is new at each start unless the variable {@code PENSTOCK_UI_TOKEN} sets it.
 */
public final class Dashboard implements AutoCloseable {
    private static final String HOST = "127.0.0.1";

    private final HttpServer server;
    private final Access access;
    private final Routes routes;
    private final ExecutorService requests = Executors.newCachedThreadPool(Dashboard::daemon);
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor(Dashboard::daemon);

    @SuppressWarnings("FutureReturnValueIgnored") // It is cancelled with its executor.
    private Dashboard(HttpServer server, Access access, JobList jobs) {
        this.server = server;
        this.access = access;
        this.routes = new Routes(access, jobs);
        server.createContext("/", routes);
        server.setExecutor(requests);
        // The server's own thread is a daemon if the one that starts it is.
        CompletableFuture.runAsync(server::start, requests).join();
        timer.scheduleWithFixedDelay(jobs::keepHistory, 0, 1, TimeUnit.SECONDS);
    }

    /** Serves an engine's jobs on a free port, and prints the page's address, with its token, on standard error. */
    public static Dashboard start(Penstock engine) {
        return start(engine::getJobs, 0);
    }

    /**
     * Serves the jobs that a function lists, such as {@code engine::getJobs}, and prints the page's address.
     *
     * @param port 0 for a free one
     * @throws UncheckedIOException if the port is in use
     */
    public static Dashboard start(Supplier<List<Job>> jobs, int port) {
        if (port < 0 || port > 65_535) {
            throw new IllegalArgumentException("The dashboard's port must be from 0 to 65535, not " + port);
        }
        Access access = Access.withToken(System.getenv(Access.TOKEN_VARIABLE));
        try {
            InetAddress loopback = InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
            HttpServer server = HttpServer.create(new InetSocketAddress(loopback, port), 0);
            Dashboard dashboard = new Dashboard(server, access, new JobList(jobs));
            System.err.println("Penstock dashboard: " + dashboard.uri());
            return dashboard;
        } catch (IOException e) {
            throw new UncheckedIOException(
                    "The dashboard cannot listen on " + HOST + ":" + port + ": " + e.getMessage()
                            + ". Choose another port, or 0 for a free one.",
                    e);
        }
    }

    private static Thread daemon(Runnable task) {
        Thread thread = new Thread(task, "penstock-dashboard");
        thread.setDaemon(true);
        return thread;
    }

    /** The page's address. The token is in its fragment, which browsers do not send. */
    public URI uri() {
        return URI.create("http://" + HOST + ":" + server.getAddress().getPort() + "/#token=" + token());
    }

    /** What other clients send as {@code Authorization: Bearer TOKEN}. */
    public String token() {
        return access.token();
    }

    /** Stops serving. If a page is open, it first gives that up to three seconds to learn how the jobs have ended. */
    @Override
    public void close() {
        routes.awaitLastLook();
        server.stop(0);
        timer.shutdownNow();
        requests.shutdownNow();
    }
}
