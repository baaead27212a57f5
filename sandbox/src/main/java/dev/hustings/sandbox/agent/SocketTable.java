package dev.hustings.sandbox.agent;

import dev.hustings.sandbox.linux.Proc;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.StringTokenizer;
import java.util.concurrent.TimeUnit;

/** The ports that one of the kernel's lists of sockets, such as /proc/PID/net/tcp6, shows open to other hosts. */
final class SocketTable {
    private static final long RELIST_NANOS = TimeUnit.SECONDS.toNanos(1);
    private static final String TCP_LISTENING = "0A";
    private static final String UDP_UNCONNECTED = "07";

    private final String path;
    private final String counterPath;
    private final String counterLabel;
    private final String openState;
    private final Set<String> reachable;
    private Set<Integer> ports = Set.of();
    private String sockets = "";
    private long listedAt;

    /** The table {@code name} of process {@code pid}, on a host that has {@code address}. */
    SocketTable(int pid, String name, String address) {
        path = pid + "/net/" + name;
        counterPath = pid + "/net/sockstat" + (name.endsWith("6") ? "6" : "");
        counterLabel = name.toUpperCase(Locale.ROOT) + ": inuse ";
        openState = name.startsWith("tcp") ? TCP_LISTENING : UDP_UNCONNECTED;
        String own = "";
        for (String part : address.split("\\.", -1)) {
            own = Integer.toHexString(0x100 + Integer.parseInt(part))
                            .substring(1)
                            .toUpperCase(Locale.ROOT)
                    + own;
        }
        // As a little-endian kernel prints them: any address, and the host's own, in IPv4, IPv6 and IPv4-in-IPv6.
        String mapped = "0".repeat(16) + "FFFF0000";
        reachable = Set.of("0".repeat(8), "0".repeat(32), mapped + "0".repeat(8), own, mapped + own);
    }

    /** Counting sockets costs far less than listing them, so the list is read when the count moves, and now and then. */
    Set<Integer> ports() {
        String count = count();
        long now = System.nanoTime();
        if (!count.equals(sockets) || now - listedAt >= RELIST_NANOS) {
            ports = count.equals("0") ? Set.of() : list();
            sockets = count;
            listedAt = now;
        }
        return ports;
    }

    private String count() {
        String counters = Proc.read(counterPath);
        int at = counters.indexOf(counterLabel);
        return at < 0 ? "0" : new StringTokenizer(counters.substring(at + counterLabel.length())).nextToken();
    }

    private Set<Integer> list() {
        Set<Integer> found = new HashSet<>();
        for (String row : Proc.read(path).split("\n", -1)) {
            // "0: ADDRESS:PORT PEER:PORT STATE ...", where an open socket has no peer.
            if (row.contains(":0000 " + openState + " ")) {
                StringTokenizer columns = new StringTokenizer(row, " :");
                columns.nextToken();
                if (reachable.contains(columns.nextToken())) {
                    found.add(Integer.parseInt(columns.nextToken(), 16));
                }
            }
        }
        return found;
    }
}
