package dev.hustings.sandbox.net;

import java.net.InetSocketAddress;

/** Lets clients outside the sandbox reach a node's port. */
public interface Entrance {
    /** Serves an address until the result is run, after which new connections are refused and old ones go on. */
    Runnable serve(String node, InetSocketAddress address);
}
