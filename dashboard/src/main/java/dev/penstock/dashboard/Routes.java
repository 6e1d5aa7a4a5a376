package dev.penstock.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import dev.penstock.job.Job;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Answers requests. The page's own files hold no figures, and are all that is served without the token. */
final class Routes implements HttpHandler {
    private static final Map<String, String> FILE_TYPES = Map.of(
            "index.html", "text/html",
            "style.css", "text/css",
            "icon.svg", "image/svg+xml",
            "app.js", "text/javascript",
            "dom.js", "text/javascript",
            "format.js", "text/javascript",
            "graph.js", "text/javascript",
            "job.js", "text/javascript");

    /** The page can load nothing from elsewhere, cannot be framed, and cannot turn a string into markup. */
    private static final String POLICY = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self';"
            + " connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
            + " require-trusted-types-for 'script'";

    private static final Pattern JOB = Pattern.compile("/api/jobs/(\\w+)(?:/(suspend|resume|cancel))?");
    private static final long PAGE_PATIENCE_MILLIS = 3000;
    private static final JsonMapper JSON = new JsonMapper();

    private final Access access;
    private final JobList jobs;
    private final Semaphore pageLooks = new Semaphore(0);
    private volatile long lastPageLookMillis;

    private record Answer(int status, String type, String body) {
        static Answer text(int status, String message) {
            return new Answer(status, "text/plain", message + "\n");
        }

        static Answer json(Object value) {
            try {
                return new Answer(200, "application/json", JSON.writeValueAsString(value));
            } catch (JsonProcessingException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    Routes(Access access, JobList jobs) {
        this.access = access;
        this.jobs = jobs;
    }

    @Override
    public void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            Answer answer = answerOrExplain(exchange);
            Headers headers = exchange.getResponseHeaders();
            headers.set("Content-Type", answer.type + "; charset=utf-8");
            headers.set("Content-Security-Policy", POLICY);
            headers.set("X-Content-Type-Options", "nosniff");
            headers.set("Cache-Control", "no-store");
            if (answer.status == 401) {
                headers.set("WWW-Authenticate", "Bearer");
            }
            byte[] body = answer.body.getBytes(UTF_8);
            if (exchange.getRequestMethod().equals("HEAD") || body.length == 0) {
                exchange.sendResponseHeaders(answer.status, -1);
            } else {
                exchange.sendResponseHeaders(answer.status, body.length);
                exchange.getResponseBody().write(body);
            }
        }
    }

    private Answer answerOrExplain(HttpExchange exchange) throws IOException {
        try {
            return answer(
                    exchange.getRequestMethod(), exchange.getRequestURI().getRawPath(), exchange.getRequestHeaders());
        } catch (RuntimeException e) {
            return Answer.text(503, "The jobs cannot be reached: " + e);
        }
    }

    private Answer answer(String method, String path, Headers request) throws IOException {
        if (!Access.isSameOrigin(request)) {
            return Answer.text(403, "The dashboard answers only its own page, at 127.0.0.1 or localhost.");
        }
        String file = path.equals("/") ? "index.html" : path.replaceFirst("^/", "");
        String type = FILE_TYPES.get(file);
        if (type == null && !access.hasToken(request)) {
            return Answer.text(401, "Send the token that was printed at start, as Authorization: Bearer TOKEN.");
        }
        Matcher job = JOB.matcher(path);
        String action = job.matches() ? job.group(2) : null;
        if (action != null ? !method.equals("POST") : !method.equals("GET") && !method.equals("HEAD")) {
            return Answer.text(405, "Use " + (action != null ? "POST." : "GET."));
        } else if (type != null) {
            try (InputStream content = requireNonNull(Routes.class.getResourceAsStream(file))) {
                return new Answer(200, type, new String(content.readAllBytes(), UTF_8));
            }
        } else if (path.equals("/metrics")) {
            return new Answer(200, "text/plain; version=0.0.4", PrometheusText.of(jobs.measurements()));
        } else if (path.equals("/api/jobs")) {
            if (request.containsKey("X-Penstock-Page")) {
                lastPageLookMillis = System.currentTimeMillis();
                pageLooks.release();
            }
            return Answer.json(jobs.views().stream().map(JobView::summary).toList());
        } else if (job.matches()) {
            return aboutJob(job.group(1), action);
        }
        return Answer.text(404, "There are /api/jobs, /api/jobs/ID and /metrics.");
    }

    private Answer aboutJob(String id, @Nullable String action) {
        JobWatch watch = jobs.find(id);
        if (watch == null) {
            return Answer.text(404, "No job has the id " + id + ".");
        }
        Job job = watch.job();
        if (action != null && job.getStatus().isTerminal()) {
            return Answer.text(409, "Job \"" + job.getName() + "\" has ended already: it is " + job.getStatus());
        }
        try {
            if ("suspend".equals(action)) {
                job.suspend();
            } else if ("resume".equals(action)) {
                job.resume();
            } else if ("cancel".equals(action)) {
                job.cancel();
            }
        } catch (IllegalStateException e) {
            return Answer.text(409, String.valueOf(e.getMessage()));
        }
        return Answer.json(watch.look());
    }

    /** If a page is open, waits for it to begin two more looks, so that one whole look is over. */
    void awaitLastLook() {
        try {
            if (System.currentTimeMillis() - lastPageLookMillis < PAGE_PATIENCE_MILLIS) {
                pageLooks.drainPermits();
                boolean unused = pageLooks.tryAcquire(2, PAGE_PATIENCE_MILLIS, TimeUnit.MILLISECONDS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
