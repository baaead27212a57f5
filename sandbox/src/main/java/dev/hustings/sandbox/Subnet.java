package dev.hustings.sandbox;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.BindException;
import java.net.InetSocketAddress;
import java.net.StandardProtocolFamily;
import java.nio.channels.DatagramChannel;
import java.util.concurrent.ThreadLocalRandom;

/**
 * The addresses 127.X.Y.*, reserved by binding one agreed port among them. The kernel lets one socket do that, whoever
 * owns it, and frees the port when its process dies.
 */
record Subnet(String prefix, DatagramChannel claim) implements AutoCloseable {
    private static final int PORT = 28157;
    private static final int TRIES = 100;
    private static final int NAMED = 9;

    static Subnet reserve() {
        try {
            DatagramChannel claim = DatagramChannel.open(StandardProtocolFamily.INET);
            for (int i = 0; i < TRIES; i++) {
                ThreadLocalRandom random = ThreadLocalRandom.current();
                // On macOS only addresses that the user has added exist, so the last tries are ones that can be named.
                String prefix = TRIES - i <= NAMED
                        ? "127.100." + (TRIES - i)
                        : "127." + random.nextInt(100, 250) + "." + random.nextInt(100, 250);
                if (claim(claim, prefix)) {
                    return new Subnet(prefix, claim);
                }
            }
            claim.close();
        } catch (IOException e) {
            throw new SandboxException("Cannot reserve loopback addresses: " + e.getMessage(), e);
        }
        throw new SandboxException("Cannot reserve loopback addresses. Bring the interface lo up, and stop any program"
                + " that holds UDP port " + PORT + " on every address. On macOS, add them as docs/containers.md says.");
    }

    static boolean claim(DatagramChannel claim, String prefix) throws IOException {
        try {
            claim.bind(new InetSocketAddress(prefix + ".254", PORT));
            return true;
        } catch (BindException taken) {
            return false;
        }
    }

    @Override
    public void close() {
        try {
            claim.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
