package dev.penstock.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.penstock.Penstock;
import dev.penstock.io.Sinks;
import dev.penstock.io.TestSources;
import dev.penstock.job.EngineConfig;
import dev.penstock.job.Job;
import dev.penstock.job.JobConfig;
import dev.penstock.pipeline.Pipeline;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HttpTest {
    private final Penstock engine = Penstock.embedded(new EngineConfig().setThreads(2));
    private final Dashboard dashboard = Dashboard.start(engine);
    private final String host = "Host: " + dashboard.uri().getAuthority();
    private final String token = "Authorization: Bearer " + dashboard.token();

    @TempDir
    Path checkpoints;

    private record Response(int status, String head, String body) {
        JsonNode json() throws IOException {
            return new JsonMapper().readTree(body);
        }
    }

    @AfterEach
    void closeEngine() {
        dashboard.close();
        engine.close();
    }

    /** The JDK's client would not let a test choose the Host header. */
    private Response send(String request, String... headers) throws IOException {
        try (Socket socket =
                new Socket(dashboard.uri().getHost(), dashboard.uri().getPort())) {
            String head = request + " HTTP/1.1\r\nConnection: close\r\n" + String.join("\r\n", headers) + "\r\n\r\n";
            socket.getOutputStream().write(head.getBytes(UTF_8));
            String[] parts = new String(socket.getInputStream().readAllBytes(), UTF_8).split("\r\n\r\n", 2);
            return new Response(Integer.parseInt(parts[0].substring(9, 12)), parts[0], parts[1]);
        }
    }

    private Job endlessJob(JobConfig config) {
        Pipeline pipeline = Pipeline.create();
        pipeline.readFrom(TestSources.itemStream(10)).withoutTimestamps().writeTo(Sinks.noop());
        return engine.newJob(pipeline, config);
    }

    @Test
    void requestWithoutTheTokenOrFromElsewhereChangesAndRevealsNothing() throws IOException {
        Job job = endlessJob(Jobs.checkpointed("payroll", checkpoints));
        String path = "/api/jobs/" + job.getId();
        Map<List<String>, Integer> refusals = Map.of(
                List.of(host), 401,
                List.of(host, token + "0"), 401,
                List.of(host, "Cookie: token=" + dashboard.token()), 401,
                List.of(host, token, "Origin: http://site.example"), 403,
                List.of(host, token, "Origin: http://127.0.0.1:1"), 403,
                List.of(host, token, "Origin: null"), 403,
                List.of("Host: localhost.site.example", token), 403,
                List.of(token), 403);

        for (String request : List.of(
                "GET /api/jobs",
                "GET /metrics",
                "GET " + path,
                "GET /api/jobs/unknown",
                "OPTIONS " + path,
                "POST " + path + "/suspend",
                "POST " + path + "/cancel")) {
            for (Map.Entry<List<String>, Integer> refusal : refusals.entrySet()) {
                Response response = send(request, refusal.getKey().toArray(String[]::new));
                assertThat(response.status).as("%s %s", request, refusal).isEqualTo(refusal.getValue());
                assertThat(response.head + response.body)
                        .doesNotContain("payroll", job.getId(), dashboard.token())
                        .doesNotContainIgnoringCase("Access-Control");
            }
        }
        assertThat(send("GET " + path + "/cancel", host, token).status).isEqualTo(405);
        assertThat(send("GET /Access.class", host, token).status).isEqualTo(404);
        assertThat(send("POST " + path + "/suspend", host, token)
                        .json()
                        .at("/summary/status")
                        .asText())
                .isEqualTo("SUSPENDED");
    }

    @Test
    void pageWorksThroughATunnelAndCannotBeFramed() throws IOException {
        assertThat(send("GET /", "Host: localhost:9000").head).contains("200", "frame-ancestors 'none'");
        assertThat(send("GET /api/jobs", "Host: localhost:9000", "Origin: http://localhost:9000", token).body)
                .isEqualTo("[]");
    }

    @Test
    void actionThatCannotBeDoneSaysWhy() throws IOException {
        String path = "/api/jobs/" + endlessJob(new JobConfig()).getId();

        Response suspension = send("POST " + path + "/suspend", host, token);

        assertThat(suspension.status).isEqualTo(409);
        assertThat(suspension.body).contains("takes no checkpoints");
        assertThat(send("POST " + path + "/resume", host, token).body).contains("is not suspended");
        assertThat(send("POST /api/jobs/0/cancel", host, token).status).isEqualTo(404);
    }

    @Test
    void usersTextStaysTextInJsonAndInLabels() throws IOException {
        Jobs.failedWithHostileText(engine);
        Job job = Jobs.failedWithHostileText(engine);

        JsonNode json = send("GET /api/jobs/" + job.getId(), host, token).json();
        assertThat(json.at("/summary/name").asText()).isEqualTo(Jobs.HOSTILE);
        assertThat(json.at("/stages/1/name").asText()).isEqualTo(Jobs.HOSTILE);
        assertThat(json.at("/failure/stackTrace").asText()).contains(Jobs.HOSTILE, "Jobs.java");

        String label = "\"<img src=x onerror=alert(1)>\\\"}\\\\\\n# é😀\"";
        assertThat(send("GET /metrics", host, token).body.lines())
                .allMatch(line -> line.startsWith("penstock_") || line.startsWith("# TYPE penstock_"))
                .containsOnlyOnce(
                        "penstock_job_status{job_name=" + label + ",status=\"FAILED\"} 1.0",
                        "penstock_counter_total{job_name=" + label + ",name=" + label + "} 1.0",
                        "penstock_stage_tasks{job_name=" + label + ",stage=" + label + "} 1.0");
    }

    @Test
    void busyPortAndWeakTokenAreRefused() {
        assertThatThrownBy(
                        () -> Dashboard.start(engine::getJobs, dashboard.uri().getPort()))
                .hasMessageContaining("cannot listen on " + dashboard.uri().getAuthority());
        assertThatThrownBy(() -> Access.withToken("")).hasMessageContaining("16 or more");
        assertThat(Access.withToken("0123456789abcdef\n").token()).isEqualTo("0123456789abcdef");
    }

    @Test
    void lagOfASplitIsInTheJsonAndForPrometheus() throws Exception {
        Pipeline pipeline = Pipeline.create();
        pipeline.readFrom(new Behind()).withoutTimestamps().setName("in").writeTo(Sinks.noop());
        Job job = engine.newJob(pipeline, new JobConfig().setName("clicks"));
        while (send("GET /api/jobs/" + job.getId(), host, token)
                .json()
                .get("lags")
                .isEmpty()) {
            Thread.sleep(20);
        }

        assertThat(send("GET /api/jobs/" + job.getId(), host, token).json().get("lags"))
                .hasToString("[{\"stage\":\"in\",\"split\":\"clicks-0\",\"records\":7}]");
        assertThat(send("GET /metrics", host, token).body)
                .contains("penstock_split_lag_records{job_name=\"clicks\",split=\"clicks-0\",stage=\"in\"} 7.0");
    }
}
