package dev.hustings.node.server;

import java.net.InetSocketAddress;

/** Where a node listens: on UDP for its peers, and on TCP for clients. */
public record Member(InetSocketAddress peerAddress, InetSocketAddress clientAddress) {}
