package dev.hustings.nemesis;

import java.util.List;

/**
 * The packets from some nodes to others.
 *
 * @param both whether those that go the other way are meant too
 * @param fromPort the port at the {@code from} end, or 0 for any
 * @param toPort the port at the {@code to} end, or 0 for any
 */
public record Route(List<String> from, List<String> to, boolean both, int fromPort, int toPort) {

    public static Route oneWay(String from, String to) {
        return new Route(List.of(from), List.of(to), false, 0, 0);
    }

    public static Route between(String one, String other) {
        return new Route(List.of(one), List.of(other), true, 0, 0);
    }
}
