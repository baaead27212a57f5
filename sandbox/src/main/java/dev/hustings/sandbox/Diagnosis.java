package dev.hustings.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hustings.sandbox.Sandboxes.Finding;
import dev.hustings.sandbox.linux.Proc;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Finds out what a machine lacks to run a sandbox, and how to put that right. */
final class Diagnosis {
    private Diagnosis() {}

    /** The user's PATH, and the folders of system tools, which it often leaves out. */
    static String toolPath() {
        return System.getenv().getOrDefault("PATH", "/usr/local/bin") + ":/usr/bin:/bin:/usr/sbin:/sbin";
    }

    static Optional<Path> find(String tool) {
        for (String folder : toolPath().split(":", -1)) {
            Path path = Path.of(folder, tool);
            if (path.isAbsolute() && Files.isExecutable(path)) {
                return Optional.of(path);
            }
        }
        return Optional.empty();
    }

    /** What must hold before an agent can start. It stops where a failure makes the rest moot. */
    static List<Finding> prerequisites() {
        String system = System.getProperty("os.name") + " " + System.getProperty("os.version");
        if (!system.startsWith("Linux")) {
            return List.of(new Finding(
                    "Linux",
                    false,
                    "The sandbox is built from Linux namespaces, and this is " + system
                            + ". With Docker it runs in a container; on Windows, run Hustings in WSL 2."));
        }
        List<Finding> findings = new ArrayList<>(List.of(
                new Finding("Linux", true, system + " on " + System.getProperty("os.arch")),
                tool("unshare", "util-linux", "util-linux"),
                tool("setsid", "util-linux", "util-linux"),
                tool("ip", "iproute2", "iproute")));
        if (findings.stream().allMatch(Finding::ok)) {
            findings.add(namespaces());
        }
        return findings;
    }

    private static Finding tool(String name, String debianPackage, String fedoraPackage) {
        String remedy = name + " is not on the PATH, nor in /usr/sbin. Install it: `sudo apt-get install "
                + debianPackage + "` or `sudo dnf install " + fedoraPackage + "`.";
        Optional<Path> path = find(name);
        return new Finding(name, path.isPresent(), path.map(Path::toString).orElse(remedy));
    }

    private static Finding namespaces() {
        Process probe = LocalAgent.isolate(List.of("unshare", "--net", "ip", "link", "set", "lo", "up"));
        String said;
        try (InputStream errors = probe.getErrorStream()) {
            said = new String(errors.readAllBytes(), UTF_8).strip();
        } catch (IOException e) {
            said = e.toString();
        }
        boolean ok = probe.onExit().join().exitValue() == 0;
        return new Finding("user namespaces", ok, ok ? "allowed" : whyForbidden(said, Proc::read));
    }

    /** Explains a refusal, from what the tools said and from the files under /proc. */
    static String whyForbidden(String said, UnaryOperator<String> proc) {
        String cause;
        if (proc.apply("sys/user/max_user_namespaces").strip().equals("0")) {
            cause = "They are turned off. Run `sudo sysctl -w user.max_user_namespaces=15000`.";
        } else if (proc.apply("sys/kernel/unprivileged_userns_clone").strip().equals("0")) {
            cause = "They are kept for root. Run `sudo sysctl -w kernel.unprivileged_userns_clone=1`.";
        } else if (said.contains("/proc failed")) {
            cause = "Parts of /proc are masked, as in a container. Start it with"
                    + " `--security-opt seccomp=unconfined --security-opt systempaths=unconfined`.";
        } else if (proc.apply("self/status").contains("Seccomp:\t2")) {
            cause = "A seccomp filter is in force, as in a container. Start it with `--security-opt seccomp=unconfined"
                    + " --security-opt systempaths=unconfined --security-opt apparmor=unconfined`.";
        } else if (proc.apply("sys/kernel/apparmor_restrict_unprivileged_userns")
                .strip()
                .equals("1")) {
            cause = "AppArmor restricts them, as on Ubuntu 24.04 and GitHub's runners."
                    + " Run `sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0`.";
        } else if (said.contains("No space left")) {
            cause = "A limit on their number is used up. Raise it: `sysctl user` lists the limits.";
        } else {
            cause = "Use a kernel built with CONFIG_USER_NS, outside any chroot, and util-linux 2.32 or later.";
        }
        return "This machine does not let this user make namespaces (" + said + "). " + cause;
    }
}
