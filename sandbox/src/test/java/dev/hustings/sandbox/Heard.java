package dev.hustings.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Remembers what a sandbox told its listener. */
class Heard implements SandboxListener {
    final Map<String, Set<Integer>> ports = new ConcurrentHashMap<>();
    final Map<String, Integer> exits = new ConcurrentHashMap<>();
    final Queue<Long> starvedNanos = new ConcurrentLinkedQueue<>();
    final Queue<SandboxException> failures = new ConcurrentLinkedQueue<>();

    private final Map<String, Queue<String>> lines = new ConcurrentHashMap<>();

    List<String> lines(String node) {
        return List.copyOf(linesOf(node));
    }

    List<String> lines(String node, String prefix) {
        return lines(node).stream().filter(line -> line.startsWith(prefix)).toList();
    }

    void forget(String node) {
        linesOf(node).clear();
        exits.remove(node);
        ports.remove(node);
    }

    private Queue<String> linesOf(String node) {
        return lines.computeIfAbsent(node, name -> new ConcurrentLinkedQueue<>());
    }

    @Override
    public void line(long time, String node, int incarnation, byte[] line) {
        linesOf(node).add(new String(line, UTF_8));
    }

    @Override
    public void ports(String node, int incarnation, Set<Integer> open) {
        ports.put(node, open);
    }

    @Override
    public void exited(String node, int incarnation, int exitCode) {
        exits.put(node, exitCode);
    }

    @Override
    public void starved(long nanos) {
        starvedNanos.add(nanos);
    }

    @Override
    public void failed(SandboxException cause) {
        failures.add(cause);
    }
}
