package dev.hustings.report;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.security.auth.module.UnixSystem;
import dev.hustings.testing.Needs;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import tools.jackson.jr.ob.JSON;

/** Headless Chromium at a laptop's size, driven through its DevTools protocol with real input events. */
final class Browser implements WebSocket.Listener, AutoCloseable {
    static final int CTRL = 2;
    static final int SHIFT = 8;

    private final Process process;
    private final WebSocket socket;
    private final Map<Object, CompletableFuture<Map<?, ?>>> replies = new ConcurrentHashMap<>();
    private final List<String> complaints = new CopyOnWriteArrayList<>();
    private final StringBuilder message = new StringBuilder();
    private volatile String url = "about:blank";
    private Object session;
    private int lastId;

    Browser(Path profile) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Needs.program("chromium", "google-chrome").toString(),
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--host-resolver-rules=MAP * ~NOTFOUND",
                "--hide-scrollbars",
                "--remote-debugging-port=0",
                "--user-data-dir=" + profile));
        if (File.separatorChar == '/' && new UnixSystem().getUid() == 0) {
            command.add("--no-sandbox");
        }
        command.add(url);
        process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(profile.resolve("output.log").toFile())
                .start();
        try {
            Path file = profile.resolve("DevToolsActivePort");
            waitUntil(() -> Files.exists(file) && Files.readAllLines(file).size() == 2);
            socket = HttpClient.newHttpClient()
                    .newWebSocketBuilder()
                    .buildAsync(URI.create("ws://127.0.0.1:" + String.join("", Files.readAllLines(file))), this)
                    .join();
            Object target = send("Target.createTarget", "url", url).get("targetId");
            session = send("Target.attachToTarget", "targetId", target, "flatten", true)
                    .get("sessionId");
            List.of("Runtime", "Log", "Network").forEach(domain -> send(domain + ".enable"));
            resize(1366, 768);
        } catch (IOException | RuntimeException e) {
            process.destroy();
            throw e;
        }
    }

    /** Returns once the page has loaded and, if it has a script, drawn itself. */
    void open(Path page) {
        url = page.toUri().toString();
        eval("window.stale = true");
        send("Page.navigate", "url", url);
        String ready = "!window.stale && document.readyState === 'complete'"
                + " && (document.scripts.length === 0 || 'ready' in document.body.dataset)";
        waitUntil(() -> !complaints.isEmpty() || eval(ready).equals(true));
        assertQuiet();
    }

    /** No console message, exception or request since the last call, but for the page itself. */
    void assertQuiet() {
        eval("0");
        List<String> seen = List.copyOf(complaints);
        complaints.clear();
        assertThat(seen).isEmpty();
    }

    Object eval(String script) {
        Map<?, ?> reply = send("Runtime.evaluate", "expression", script, "returnByValue", true, "awaitPromise", true);
        assertThat(reply.get("exceptionDetails")).as(script).isNull();
        return ((Map<?, ?>) reply.get("result")).get("value");
    }

    double number(String script) {
        return ((Number) eval(script)).doubleValue();
    }

    /** The text of every rendered element that matches. */
    List<String> texts(String selector) {
        Object texts = eval(all(selector) + ".filter(e => e.checkVisibility()).map(e => e.innerText ?? e.textContent)");
        return ((List<?>) texts).stream().map(String::valueOf).toList();
    }

    String text(String selector) {
        return String.join("\n", texts(selector));
    }

    void click(String selector, String text) {
        List<?> point = hover(selector, text);
        for (String type : List.of("mousePressed", "mouseReleased")) {
            mouse(point, "type", type, "button", "left", "clickCount", 1);
        }
    }

    /** Moves the pointer to the middle of the first match that holds the text. */
    List<?> hover(String selector, String text) {
        List<?> point = (List<?>) eval("{ const e = " + all(selector) + ".find(e => e.textContent.includes("
                + JSON.std.asString(text) + ")); e.scrollIntoView({ block: 'nearest' });"
                + "const box = e.getBoundingClientRect(); [box.x + box.width / 2, box.y + box.height / 2] }");
        mouse(point, "type", "mouseMoved");
        return point;
    }

    void drag(String selector, int by) {
        List<?> from = hover(selector, "");
        List<?> to = List.of(((Number) from.get(0)).doubleValue() + by, from.get(1));
        mouse(from, "type", "mousePressed", "button", "left", "clickCount", 1);
        mouse(to, "type", "mouseMoved", "button", "left");
        mouse(to, "type", "mouseReleased", "button", "left", "clickCount", 1);
    }

    void wheel(String selector, int by, int modifiers) {
        mouse(hover(selector, ""), "type", "mouseWheel", "deltaX", 0, "deltaY", by, "modifiers", modifiers);
    }

    void press(String key, int modifiers) {
        for (String type : List.of("keyDown", "keyUp")) {
            send("Input.dispatchKeyEvent", "type", type, "key", key, "modifiers", modifiers);
        }
    }

    void type(String text) {
        send("Input.insertText", "text", text);
    }

    void resize(int width, int height) {
        send(
                "Emulation.setDeviceMetricsOverride",
                "width",
                width,
                "height",
                height,
                "deviceScaleFactor",
                1,
                "mobile",
                false);
    }

    void prefer(String scheme) {
        send(
                "Emulation.setEmulatedMedia",
                "features",
                List.of(Map.of("name", "prefers-color-scheme", "value", scheme)));
    }

    void screenshot(Path file) throws IOException {
        Files.write(file, Base64.getDecoder().decode((String)
                send("Page.captureScreenshot").get("data")));
    }

    static void waitUntil(Callable<Boolean> condition) {
        await().pollInSameThread()
                .pollInterval(Duration.ofMillis(10))
                .atMost(90, SECONDS)
                .until(condition);
    }

    private static String all(String selector) {
        return "[...document.querySelectorAll(" + JSON.std.asString(selector) + ")]";
    }

    private void mouse(List<?> point, Object... parameters) {
        Map<String, Object> event = Json.object(parameters);
        event.putAll(Map.of("x", point.get(0), "y", point.get(1)));
        call("Input.dispatchMouseEvent", event);
    }

    private Map<?, ?> send(String method, Object... parameters) {
        return call(method, Json.object(parameters));
    }

    private Map<?, ?> call(String method, Map<String, Object> parameters) {
        CompletableFuture<Map<?, ?>> reply = new CompletableFuture<>();
        replies.put(++lastId, reply);
        Object request = Json.object("id", lastId, "sessionId", session, "method", method, "params", parameters);
        socket.sendText(JSON.std.asString(request), true).join();
        Map<?, ?> answer = reply.orTimeout(90, SECONDS).join();
        assertThat(answer.get("error")).as(method).isNull();
        return (Map<?, ?>) answer.get("result");
    }

    @Override
    public CompletionStage<?> onText(WebSocket from, CharSequence part, boolean last) {
        message.append(part);
        if (last) {
            receive(JSON.std.mapFrom(message.toString()));
            message.setLength(0);
        }
        from.request(1);
        return null;
    }

    private void receive(Map<String, Object> received) {
        if (received.containsKey("id")) {
            replies.getOrDefault(received.get("id"), new CompletableFuture<>()).complete(received);
            return;
        }
        Map<?, ?> parameters = (Map<?, ?>) received.get("params");
        switch ((String) received.get("method")) {
            case "Runtime.exceptionThrown", "Runtime.consoleAPICalled", "Log.entryAdded" ->
                complaints.add(parameters.toString());
            case "Network.requestWillBeSent" -> {
                Object requested = ((Map<?, ?>) parameters.get("request")).get("url");
                if (!requested.equals(url)) {
                    complaints.add("requested " + requested);
                }
            }
            default -> {}
        }
    }

    /** Asks it to quit, because on a signal it leaves its temporary files behind. */
    @Override
    public void close() {
        List<ProcessHandle> family = Stream.concat(Stream.of(process.toHandle()), process.descendants())
                .toList();
        try {
            socket.sendText("{\"id\": 0, \"method\": \"Browser.close\"}", true).join();
            waitUntil(() -> !process.isAlive());
        } finally {
            family.forEach(ProcessHandle::destroyForcibly);
        }
    }
}
