package dev.hustings.checkers;

import java.util.List;

/** A moment or a span of the run, in nanoseconds from its start, and what it shows about some nodes. */
public record Evidence(long from, long to, List<String> nodes, String text) {}
