package dev.hustings.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.jna.Platform;
import dev.hustings.sandbox.linux.Libc;
import dev.hustings.sandbox.linux.Proc;
import java.io.File;
import java.io.IOException;
import java.net.ConnectException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.hamcrest.Matcher;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A sandbox's beginning and end, for different owners. */
class LifetimeTest {
    private static final String WORKING = " paused 2, through a cut 0";

    @TempDir
    Path temp;

    private static List<ProcessHandle> descendants() {
        return ProcessHandle.current().descendants().toList();
    }

    private static boolean gone(List<ProcessHandle> processes) {
        return processes.stream()
                .allMatch(process -> Proc.status((int) process.pid()).state() == 'X');
    }

    private static ProcessHandle agent() {
        return descendants().stream()
                .filter(process -> process.info().command().orElse("").endsWith("/java"))
                .findFirst()
                .orElseThrow();
    }

    private Process owner(String classPath, String... prefix) throws IOException {
        List<String> words = new ArrayList<>(List.of(prefix));
        words.addAll(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
        words.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:-UsePerfData", "-cp", classPath));
        words.add("-Djava.io.tmpdir=" + shared("tmp"));
        words.addAll(List.of(OwnerMain.class.getName(), shared("nodes").toString()));
        return new ProcessBuilder(words)
                .directory(temp.toFile())
                .redirectErrorStream(true)
                .start();
    }

    private Process owner(List<String> prefix) throws IOException {
        return owner(System.getProperty("java.class.path"), prefix.toArray(String[]::new));
    }

    private Path shared(String name) throws IOException {
        Path folder = Files.createDirectories(temp.resolve(name));
        return Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxrwxrwx"));
    }

    @Test
    void closeLeavesNothing() throws IOException {
        Rig rig = new Rig(temp).startProbes(List.of("n1"));
        rig.start("n2", Rig.shell("trap '' TERM; setsid sleep 100 & echo ready"));
        rig.awaitLine("n2", "ready");
        List<ProcessHandle> processes = descendants();
        rig.close();
        rig.close();
        assertThat(processes).hasSizeGreaterThan(4).matches(all -> gone(List.copyOf(all)));
        assertThatThrownBy(() -> rig.connect("n1", Probe.ECHO)).isInstanceOf(ConnectException.class);
        assertThatThrownBy(() -> rig.sandbox.kill("n1")).hasMessageContaining("closed");
        assertThat(rig.heard.failures).isEmpty();
    }

    @Test
    void killingTheOwnerLeavesNothing() throws IOException {
        Process owner = owner(List.of());
        try {
            String said = owner.inputReader(UTF_8).readLine();
            assertThat(said).endsWith(WORKING);
            List<ProcessHandle> processes = owner.descendants().toList();
            assertThat(processes).hasSizeGreaterThan(6);
            // In sessions of their own, where a terminal's Ctrl-C does not reach.
            int session = Proc.status((int) owner.pid()).session();
            assertThat(processes)
                    .noneMatch(each -> Proc.status((int) each.pid()).session() == session);

            owner.toHandle().destroyForcibly();
            Rig.until(() -> gone(processes));
            assertThatThrownBy(() -> new Socket(said.replace(WORKING, ""), Probe.ECHO).close())
                    .isInstanceOf(ConnectException.class);
            assertThat(temp.resolve("tmp")).isEmptyDirectory();
        } finally {
            owner.destroyForcibly();
        }
    }

    @Test
    void killingTheAgentIsAFailureAndEndsTheNodes() throws IOException {
        try (Rig rig = new Rig(temp)) {
            rig.start("n1", Rig.shell("exec sleep 100"));
            List<ProcessHandle> processes = descendants();
            agent().destroyForcibly();
            Rig.until(() -> !rig.heard.failures.isEmpty() && gone(processes));
            assertThatThrownBy(() -> rig.sandbox.pause("n1")).hasMessageContaining("ended unexpectedly");
            assertThat(rig.heard.exits).isEmpty();
        }
    }

    @Test
    void aListenerThatThrowsFailsTheSandbox() throws IOException {
        Heard broken = new Heard() {
            @Override
            public void line(long time, String node, int incarnation, byte[] line) {
                throw new IllegalStateException("the disk is full");
            }
        };
        try (Rig rig = new Rig(temp, broken)) {
            rig.start("n1", Rig.shell("until [ -e go ]; do sleep 0.01; done; exec yes"));
            List<ProcessHandle> processes = descendants();
            Files.createFile(temp.resolve("n1/go"));
            Rig.until(() -> !broken.failures.isEmpty() && gone(processes));
            assertThat(broken.failures).singleElement().asString().contains("the disk is full");
        }
    }

    @Test
    @Tag("slow")
    void killingTheOwnerAtAnyMomentLeavesNothing() throws Exception {
        Random random = new Random(1);
        for (int i = 0; i < Integer.getInteger("kills", 20); i++) {
            Process owner = owner(List.of());
            Thread.sleep(random.nextInt(1200));
            List<ProcessHandle> processes = owner.descendants().toList();
            owner.toHandle().destroyForcibly();
            owner.waitFor();
            Rig.until(() -> gone(processes));
            assertThat(temp.resolve("tmp")).isEmptyDirectory();
        }
    }

    @Test
    void anAgentThatCannotRunOnTimeReportsStarvation() throws Exception {
        try (Rig rig = new Rig(temp)) {
            int agent = (int) agent().pid();
            Libc.kill(agent, Libc.SIGSTOP);
            Rig.until(() -> Proc.status(agent).state() == 'T');
            Thread.sleep(300);
            Libc.kill(agent, Libc.SIGCONT);
            Rig.until(() -> rig.heard.starvedNanos.stream().anyMatch(nanos -> nanos >= 200_000_000));
        }
    }

    @Test
    void anOrdinaryUserNeedsNoHomeAndNoSbinOnThePath() throws Exception {
        assumeTrue(Files.getAttribute(Path.of("/proc/self"), "unix:uid").equals(0), "every other test shows this");
        Files.setPosixFilePermissions(temp, PosixFilePermissions.fromString("rwxr-xr-x"));
        List<String> copies = new ArrayList<>();
        for (Class<?> type : List.of(Rig.class, Sandbox.class, Platform.class, Awaitility.class, Matcher.class)) {
            Path origin = Rig.origin(type);
            Path copy = temp.resolve("copy" + copies.size());
            try (Stream<Path> files = Files.walk(origin)) {
                for (Path file : files.toList()) {
                    Files.copy(file, copy.resolve(origin.relativize(file)));
                }
            }
            copies.add(copy.toString());
        }
        Process owner = owner(
                String.join(File.pathSeparator, copies),
                "setpriv --reuid=54321 --regid=54321 --clear-groups env -i PATH=/usr/bin:/bin HOME=/nonexistent"
                        .split(" ", -1));
        assertThat(outputOf(owner)).endsWith(WORKING);
    }

    @Test
    void forbiddenNamespacesAreExplained() throws Exception {
        // The limit belongs to the new user namespace, not to the machine.
        String forbid = "echo 0 >/proc/sys/user/max_user_namespaces && exec \"$@\"";
        Process owner = owner(List.of("unshare", "--user", "--map-root-user", "sh", "-c", forbid, "sh"));
        assertThat(outputOf(owner)).contains("turned off", "sudo sysctl -w user.max_user_namespaces=");
    }

    private static String outputOf(Process owner) throws Exception {
        owner.getOutputStream().close();
        String output = new String(owner.getInputStream().readAllBytes(), UTF_8).strip();
        owner.waitFor();
        return output;
    }
}
