package dev.hustings.harness.scenario;

import dev.hustings.harness.client.Http;
import dev.hustings.harness.text.Template;
import dev.hustings.harness.text.Tree;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Reads a system's {@code status}. */
final class StatusReader {
    private static final List<String> KEYS =
            List.of("every", "timeout", "leader", "follower", "candidate", "term-radix");
    private static final Duration MIN_INTERVAL = Duration.ofMillis(20);

    private StatusReader() {}

    static Status read(Tree status, Duration electionTimeout) {
        status.only(with("request", "body", "send", "until", "run", "port"));
        if (Stream.of("request", "send", "run")
                        .flatMap(key -> status.find(key).stream())
                        .count()
                != 1) {
            throw status.error("give one of 'request' (HTTP), 'send' (TCP) and 'run' (a command)");
        }
        var unused = status.get("leader");
        Duration tenth = electionTimeout.dividedBy(10);
        Duration every =
                status.get("every", Tree::positiveDuration, tenth.compareTo(MIN_INTERVAL) > 0 ? tenth : MIN_INTERVAL);
        Duration timeout = status.get("timeout", Tree::positiveDuration, electionTimeout.dividedBy(2));
        // A step-down is seen this late, and by default two nodes may both seem to lead for one election timeout.
        if (every.plus(timeout).compareTo(electionTimeout) >= 0) {
            throw status.error("'every' and 'timeout' must add up to less than the system's 'election-timeout'");
        }
        return new Status(
                question(status),
                every,
                timeout,
                SystemReader.signs(status),
                status.get("term-radix", radix -> radix.integer(2, 36), 10));
    }

    private static Status.Question question(Tree status) {
        if (status.find("run").isPresent()) {
            List<Template> words = Template.words(status.only(with("run")).get("run"));
            if (words.isEmpty()) {
                throw status.get("run").error("the command is empty");
            }
            return new Status.Command(words);
        } else if (status.find("send").isPresent()) {
            status.only(with("port", "send", "until"));
            return new Status.Exchange(
                    status.get("port").port(), status.get("send").rawText(), status.orNull("until", Tree::pattern));
        }
        Http.Line line =
                Http.Line.of(status.only(with("port", "request", "body")).get("request"));
        return new Status.Request(
                status.get("port").port(), line.method(), line.path(), status.orNull("body", Tree::rawText));
    }

    private static List<String> with(String... more) {
        List<String> keys = new ArrayList<>(KEYS);
        keys.addAll(List.of(more));
        return keys;
    }
}
