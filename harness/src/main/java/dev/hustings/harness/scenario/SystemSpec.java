package dev.hustings.harness.scenario;

import dev.hustings.harness.client.ClientFactory;
import dev.hustings.harness.text.Template;
import dev.hustings.history.Event.Observation.Kind;
import dev.hustings.history.SystemInfo;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How to start, watch and talk to one kind of node.
 *
 * @param lists placeholders that join one entry a node; {@code members} is one
 * @param vars placeholders that stand for other templates
 * @param giveUp finds a line which says that the run cannot go on; its first group is the reason
 * @param id what the system calls a node in its log, if not by name or address
 * @param install how to get the program, for when it is missing
 * @param inTurn whether each node must be ready before the next is first started
 * @param setup commands to run once, when the nodes are first ready
 */
public record SystemSpec(
        SystemInfo info,
        List<NodeSpec> nodes,
        Map<String, Joined> lists,
        Map<String, Template> vars,
        Ready ready,
        Log log,
        @Nullable Status status,
        @Nullable Pattern giveUp,
        @Nullable Template id,
        @Nullable String install,
        @Nullable String image,
        boolean inTurn,
        List<Setup> setup,
        @Nullable ClientFactory client) {

    /** One node, with its overrides applied. Its index counts from 1. */
    public record NodeSpec(String name, int index, Launch first, Launch later) {}

    /** One way to start a node. The files are written before its first start, and again after a wipe. */
    public record Launch(List<Template> words, Map<String, Template> env, Map<String, Template> files) {}

    /** An entry for each node, and what goes between them. */
    public record Joined(Template each, String separator) {}

    /** What shows that a node is ready; all that is given must. With neither, any port or observation does. */
    public record Ready(@Nullable Pattern log, int port, Duration within) {}

    /** A command, and the node to run it beside. */
    public record Setup(String node, List<Template> words) {}

    /** A pattern, and what a line that has it says. */
    public record Sign(Kind kind, Pattern pattern) {}

    /**
     * How to read a node's log.
     *
     * @param file a file in the node's folder, read as well as its output
     * @param id finds, as the group {@code id}, what a node calls itself
     * @param advice what to tell a user when the leader or vote pattern never matches
     */
    public record Log(
            List<Sign> signs,
            int termRadix,
            @Nullable Template file,
            @Nullable Pattern id,
            @Nullable String advice) {}
}
