package dev.hustings.node;

import dev.hustings.node.bugs.Bug;
import dev.hustings.node.raft.Options;
import dev.hustings.node.server.Member;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The command line. It is parsed by hand because a parser library would take longer to load than the node to start. */
record Flags(
        String id,
        Map<String, Member> members,
        Path data,
        Options options,
        @Nullable Bug bug) {
    private static final Set<String> SWITCHES = Set.of("--pre-vote", "--check-quorum");
    private static final Set<String> WITH_VALUE = Set.of(
            "--id",
            "--members",
            "--data",
            "--peer-port",
            "--client-port",
            "--election-timeout",
            "--heartbeat",
            "--bug");
    private static final int MAX_PORT = 65_535;
    private static final int MAX_MILLIS = 3_600_000;

    static String usage() {
        return """
                usage: java -jar hustings-node.jar --id ID --members ID=IP,ID=IP,... --data DIR [FLAGS]
                  --peer-port PORT            UDP, the same on every member (7000)
                  --client-port PORT          HTTP, the same on every member (8000)
                  --election-timeout MIN-MAX  in milliseconds (150-300)
                  --heartbeat MS              (a third of MIN)
                  --pre-vote                  ask whether an election can be won before starting it
                  --check-quorum              a leader that no majority answers steps down
                  --bug NAME                  plant a mistake (none)
                  --warm-up                   run a small cluster on loopback and exit, for a class-data archive
                  --help
                bugs:\s"""
                + String.join(", ", Arrays.stream(Bug.values()).map(Bug::flag).toList());
    }

    /** Throws {@link IllegalArgumentException}, with a message for the user, if the flags are wrong. */
    static Flags parse(List<String> args) {
        Map<String, String> given = split(args);
        String id = required(given, "--id");
        Map<String, Member> members = members(
                required(given, "--members"),
                number("--peer-port", given.getOrDefault("--peer-port", "7000"), MAX_PORT),
                number("--client-port", given.getOrDefault("--client-port", "8000"), MAX_PORT));
        check(members.containsKey(id), "--id " + id + " is not one of --members " + members.keySet());
        Path data = Path.of(required(given, "--data"));
        return new Flags(id, members, data, options(given), bug(given.getOrDefault("--bug", "none")));
    }

    Member address() {
        return Objects.requireNonNull(members.get(id));
    }

    private static Map<String, String> split(List<String> args) {
        Map<String, String> given = new HashMap<>();
        Queue<String> rest = new ArrayDeque<>(args);
        while (!rest.isEmpty()) {
            String[] flag = rest.remove().split("=", 2);
            String name = flag[0];
            check(SWITCHES.contains(name) || WITH_VALUE.contains(name), "unknown flag " + name);
            if (flag.length == 2) {
                given.put(name, flag[1]);
            } else if (SWITCHES.contains(name)) {
                given.put(name, "true");
            } else {
                check(!rest.isEmpty() && !rest.element().startsWith("--"), name + " needs a value");
                given.put(name, rest.remove());
            }
        }
        return given;
    }

    private static Map<String, Member> members(String list, int peerPort, int clientPort) {
        Map<String, Member> members = new LinkedHashMap<>();
        for (String item : list.split(",", -1)) {
            String[] pair = item.split("=", -1);
            check(
                    pair.length == 2 && !pair[0].isBlank() && !pair[1].isBlank(),
                    "--members needs ID=IP, not \"" + item + "\"");
            String id = pair[0].strip();
            String host = pair[1].strip();
            InetSocketAddress peer = new InetSocketAddress(host, peerPort);
            check(
                    !peer.isUnresolved() && !peer.getAddress().isAnyLocalAddress(),
                    "--members: " + host + " is not the address of one host");
            check(!members.containsKey(id), "--members names " + id + " twice");
            for (Member other : members.values()) {
                check(!other.peerAddress().equals(peer), "--members gives " + host + " to two members");
            }
            members.put(id, new Member(peer, new InetSocketAddress(peer.getAddress(), clientPort)));
        }
        return members;
    }

    private static Options options(Map<String, String> given) {
        Duration min = Options.DEFAULT.minElectionTimeout();
        Duration max = Options.DEFAULT.maxElectionTimeout();
        String range = given.get("--election-timeout");
        if (range != null) {
            String[] ends = range.split("-", -1);
            check(ends.length == 2, "--election-timeout needs MIN-MAX, such as 150-300, not \"" + range + "\"");
            min = millis("--election-timeout", ends[0]);
            max = millis("--election-timeout", ends[1]);
            check(min.compareTo(max) <= 0, "--election-timeout " + range + " has its MIN above its MAX");
        }
        String interval = given.get("--heartbeat");
        Duration heartbeat = interval == null ? Duration.ofNanos(min.toNanos() / 3) : millis("--heartbeat", interval);
        check(heartbeat.compareTo(min) < 0, "--heartbeat must be shorter than the shortest election timeout");
        return new Options(min, max, heartbeat, isOn(given, "--pre-vote"), isOn(given, "--check-quorum"));
    }

    private static @Nullable Bug bug(String name) {
        for (Bug bug : Bug.values()) {
            if (bug.flag().equals(name)) {
                return bug;
            }
        }
        check(name.equals("none"), "unknown bug \"" + name + "\"");
        return null;
    }

    private static String required(Map<String, String> given, String flag) {
        String value = given.getOrDefault(flag, "");
        check(!value.isEmpty(), flag + " is required");
        return value;
    }

    private static boolean isOn(Map<String, String> given, String flag) {
        String value = given.getOrDefault(flag, "false");
        check(value.equals("true") || value.equals("false"), flag + " is true or false, not \"" + value + "\"");
        return value.equals("true");
    }

    private static Duration millis(String flag, String text) {
        return Duration.ofMillis(number(flag, text, MAX_MILLIS));
    }

    private static int number(String flag, String text, int max) {
        String problem = flag + " needs a whole number from 1 to " + max + ", not \"" + text + "\"";
        try {
            int number = Integer.parseInt(text.strip());
            check(number >= 1 && number <= max, problem);
            return number;
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException(problem, e);
        }
    }

    private static void check(boolean fine, String problem) {
        if (!fine) {
            throw new IllegalArgumentException(problem);
        }
    }
}
