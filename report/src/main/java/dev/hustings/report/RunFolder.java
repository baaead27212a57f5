package dev.hustings.report;

import java.nio.file.Path;

/** The names of the files in one run's folder. */
public record RunFolder(Path dir) {

    public Path result() {
        return dir.resolve("result.json");
    }

    public Path history() {
        return dir.resolve("history.jsonl");
    }

    public Path edn() {
        return dir.resolve("history.edn");
    }

    public Path replay() {
        return dir.resolve("replay.yaml");
    }

    public Path minimal() {
        return dir.resolve("minimal.yaml");
    }

    public Path report() {
        return dir.resolve("report.html");
    }

    public Path junit() {
        return dir.resolve("junit.xml");
    }

    /** The node's output as it wrote it, a line each, across its restarts. */
    public Path log(String node) {
        return data(node + ".log");
    }

    /**
     * One decimal integer a line: the time of the same line of the {@link #log}, in microseconds on the history's
     * clock. After a crash it may be shorter or longer than the log.
     */
    public Path times(String node) {
        return data(node + ".times");
    }

    /** The node's data and working folder. */
    public Path data(String node) {
        return dir.resolve("nodes").resolve(node);
    }
}
