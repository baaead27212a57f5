package dev.hustings.sandbox.net;

import dev.hustings.sandbox.PacketRule;
import dev.hustings.sandbox.Sandbox.PacketCounts;
import dev.hustings.sandbox.linux.PacketSocket;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;

/** Carries every packet between hosts. Its two threads sleep unless a packet arrives or falls due. Thread-safe. */
public final class Switch {
    private static final int UNPLUGGED = 0;
    private static final int LAST_BYTE_OF_DESTINATION = 19;
    private static final int FRAMES_A_TURN = 64;
    private static final int FRAMES_TO_CATCH_UP = 2048;

    // Fair, so that a flood of packets cannot keep a fault waiting.
    private final ReentrantLock lock = new ReentrantLock(true);
    private final Condition dueSooner = lock.newCondition();
    private final PacketSocket socket;
    private final PacketReader reader = new PacketReader();
    private final Links links;
    private final int[] portOfHost;
    private final Map<Integer, Integer> hostOfPort = new HashMap<>();

    /** Starts a switch on the interfaces of the calling thread's network namespace. */
    public Switch(List<String> hosts, long seed) {
        socket = new PacketSocket();
        portOfHost = new int[hosts.size()];
        links = new Links(hosts, seed, this::send);
        new Thread(this::receiveForever, "switch").start();
        new Thread(this::releaseForever, "switch-timer").start();
    }

    public void plug(int host, int port) {
        change(() -> {
            portOfHost[host] = port;
            hostOfPort.put(port, host);
        });
    }

    /** From now on nothing reaches the host or comes from it, not even what it has already sent. */
    public void unplug(int host) {
        change(() -> {
            hostOfPort.remove(portOfHost[host]);
            portOfHost[host] = UNPLUGGED;
            links.forget(host);
        });
    }

    public void setRules(List<PacketRule> rules) {
        change(() -> links.setRules(rules));
    }

    public Map<Integer, PacketCounts> counts() {
        Map<Integer, PacketCounts> counts = new HashMap<>();
        change(() -> counts.putAll(links.counts()));
        return counts;
    }

    // A packet that was sent before a change is judged as things stood, however late this process is scheduled.
    private void change(Runnable change) {
        lock.lock();
        try {
            receive(FRAMES_TO_CATCH_UP);
            change.run();
        } finally {
            lock.unlock();
        }
    }

    private void receiveForever() {
        while (true) {
            socket.await();
            lock.lock();
            try {
                receive(FRAMES_A_TURN);
            } finally {
                lock.unlock();
            }
        }
    }

    private void receive(int atMost) {
        long due = links.nextDue();
        for (int i = 0; i < atMost && socket.hasFrame(); i++) {
            Integer from = hostOfPort.get(socket.source());
            int to = Wiring.host(socket.ipByte(LAST_BYTE_OF_DESTINATION));
            if (from != null && to >= 0 && to < portOfHost.length) {
                route(from, to);
            }
            socket.next();
        }
        if (links.nextDue() < due) {
            dueSooner.signal();
        }
    }

    private void route(int from, int to) {
        if (!links.isClear(from, to)) {
            links.accept(reader.read(from, to, socket.copy()), System.nanoTime());
        } else if (portOfHost[to] != UNPLUGGED) {
            socket.forward(portOfHost[to]);
        }
    }

    private void send(Packet packet) {
        if (portOfHost[packet.to()] != UNPLUGGED) {
            socket.send(packet.frame(), portOfHost[packet.to()]);
        }
    }

    private void releaseForever() {
        lock.lock();
        try {
            while (true) {
                links.advance(System.nanoTime());
                if (links.nextDue() == Long.MAX_VALUE) {
                    dueSooner.await();
                } else {
                    dueSooner.awaitNanos(links.nextDue() - System.nanoTime());
                }
            }
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        } finally {
            lock.unlock();
        }
    }
}
