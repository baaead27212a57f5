package dev.hustings.node.raft;

import java.util.List;

/** Who a node is, and the fixed members of its cluster, itself included. */
public record Config(String id, List<String> members, Options options) {
    public Config {
        members = List.copyOf(members);
    }

    List<String> peers() {
        return members.stream().filter(member -> !member.equals(id)).toList();
    }
}
