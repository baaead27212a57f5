package dev.hustings.harness.scenario;

import dev.hustings.harness.text.Template;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How to ask a node what role it has.
 *
 * @param every the pause between an answer and the next question
 * @param timeout how old an answer may be
 */
public record Status(Question question, Duration every, Duration timeout, List<SystemSpec.Sign> signs, int termRadix) {

    /** One way to ask. */
    public sealed interface Question {}

    /** An HTTP request. The patterns see the body, whatever the status. */
    public record Request(
            int port, String method, String path, @Nullable String body) implements Question {}

    /** Text sent on a new connection. The answer ends when the node closes it, or once it has the pattern. */
    public record Exchange(int port, String send, @Nullable Pattern until) implements Question {}

    /** A command that is run beside the node. Its output counts if it exits with 0. */
    public record Command(List<Template> words) implements Question {}
}
