package dev.hustings.systems.maelstrom;

import java.net.InetSocketAddress;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Who is who. A node has a place in the list, a name in the run, and an id by which the programs know it. A client's id
 * says at which node it is connected, so that any node can answer it.
 */
record Roster(List<String> names, List<InetSocketAddress> addresses, int firstId) {
    private static final int PEER_PORT = 7000;

    /** Reads {@code n1=127.0.0.1,n2=127.0.0.2}. */
    static Roster parse(String members, int firstId) {
        List<String[]> pairs = Stream.of(members.split(",", -1))
                .map(each -> each.split("=", 2))
                .toList();
        return new Roster(
                pairs.stream().map(pair -> pair[0]).toList(),
                pairs.stream()
                        .map(pair -> new InetSocketAddress(pair[1], PEER_PORT))
                        .toList(),
                firstId);
    }

    String id(int place) {
        return "n" + (firstId + place);
    }

    List<String> ids() {
        return IntStream.range(0, names.size()).mapToObj(this::id).toList();
    }

    /** The id of a node's first, second or later client. */
    String client(int place, long number) {
        return "c" + (number * names.size() + place);
    }

    static boolean isClient(String id) {
        return id.matches("c\\d{1,18}");
    }

    /** The node that has this id, or this client. */
    OptionalInt place(String id) {
        int place = isClient(id) ? (int) (Long.parseLong(id.substring(1)) % names.size()) : ids().indexOf(id);
        return place < 0 ? OptionalInt.empty() : OptionalInt.of(place);
    }
}
