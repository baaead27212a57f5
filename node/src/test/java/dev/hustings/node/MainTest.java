package dev.hustings.node;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Real processes, on loopback addresses that no other build shares. */
@Timeout(120)
class MainTest {
    private static final long PID = ProcessHandle.current().pid();
    private static final String SUBNET = "127." + (1 + (PID >> 8) % 254) + "." + (PID & 255) + ".";

    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .followRedirects(HttpClient.Redirect.NORMAL)
            .build();
    private final Map<String, Process> processes = new LinkedHashMap<>();

    @TempDir
    Path folder;

    private Process run(String name, String... args) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
        command.addAll(List.of(args));
        Process process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve(name + ".log").toFile())
                .start();
        processes.put(name, process);
        return process;
    }

    private Process node(String name, int number, String data) throws IOException {
        String members = "n1=" + SUBNET + "201,n2=" + SUBNET + "202,n3=" + SUBNET + "203";
        return run(name, "--id=n" + number, "--members=" + members, "--data=" + folder.resolve(data));
    }

    private String output(String name) throws IOException {
        return Files.readString(folder.resolve(name + ".log"));
    }

    /** Asks n2 until it, or the leader it names, says 200. */
    private String call(String method, String body) {
        HttpRequest request = HttpRequest.newBuilder(URI.create("http://" + SUBNET + "202:8000/kv/k"))
                .method(method, HttpRequest.BodyPublishers.ofString(body))
                .build();
        return await().atMost(Duration.ofSeconds(60))
                .ignoreExceptionsInstanceOf(IOException.class)
                .until(() -> http.send(request, HttpResponse.BodyHandlers.ofString()), r -> r.statusCode() == 200)
                .body();
    }

    @AfterEach
    void killAll() throws InterruptedException {
        for (Process process : processes.values()) {
            process.destroyForcibly().waitFor();
        }
    }

    @Test
    void aWriteSurvivesKillingEveryNodeAndACorruptLogIsRefused() throws Exception {
        node("n1", 1, "d1");
        node("n2", 2, "d2");
        call("PUT", "old");
        call("PUT", "new");
        assertThat(node("sameFolder", 3, "d1").waitFor()).isEqualTo(1);
        assertThat(output("sameFolder")).contains("is in use by another node");
        assertThat(node("samePort", 1, "other").waitFor()).isEqualTo(1);
        assertThat(output("samePort")).contains("fatal: cannot listen on " + SUBNET + "201:7000");
        killAll();
        assertThat(output("n1"))
                .startsWith("listening on " + SUBNET + "201:8000")
                .contains("became follower at term 0\n");
        assertThat(output("n1") + output("n2"))
                .containsPattern(
                        "became candidate at term (\\d+)\nvoted for n\\d at term \\1\nbecame leader at term \\1\n");

        node("n2", 2, "d2");
        node("n3", 3, "d3");
        assertThat(call("GET", "")).isEqualTo("new");

        Path log = folder.resolve("d1/entries.wal");
        byte[] bytes = Files.readAllBytes(log);
        bytes[15] ^= 1;
        Files.write(log, bytes);
        assertThat(node("n1", 1, "d1").waitFor()).isEqualTo(1);
        assertThat(output("n1")).startsWith("fatal: " + log + " is corrupt: the record at byte 0");
    }

    @Test
    void wrongFlagsExitWith2AndListTheRightOnes() throws Exception {
        assertThat(run("wrong", "--prevote").waitFor()).isEqualTo(2);
        assertThat(output("wrong")).contains("unknown flag --prevote", "--pre-vote", "figure-8");
    }

    @Test
    void theWarmUpElectsALeaderAndExits() throws Exception {
        assertThat(run("warm", "--warm-up").waitFor()).isZero();
        assertThat(output("warm")).contains("became leader");
    }
}
