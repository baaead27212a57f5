package dev.hustings.node;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.hustings.node.bugs.Bug;
import dev.hustings.node.raft.Options;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FlagsTest {
    private static Flags parse(String more) {
        return Flags.parse(List.of(("--id n2 --members n1=127.0.0.1,n2=127.0.0.2 --data d " + more).split(" ")));
    }

    @Test
    void defaults() {
        Flags flags = parse("");
        assertThat(flags.options()).isEqualTo(Options.DEFAULT);
        assertThat(flags.bug()).isNull();
        assertThat(flags.address().peerAddress()).isEqualTo(new InetSocketAddress("127.0.0.2", 7000));
        assertThat(flags.address().clientAddress()).isEqualTo(new InetSocketAddress("127.0.0.2", 8000));
    }

    @Test
    void aLaterFlagWinsInEitherSpelling() {
        Flags flags = parse("--bug early-ack --bug=figure-8 --election-timeout=1-2 --election-timeout 12-24"
                + " --heartbeat 6 --pre-vote --check-quorum --pre-vote=false");
        assertThat(flags.bug()).isEqualTo(Bug.FIGURE_8);
        assertThat(flags.options())
                .isEqualTo(
                        new Options(Duration.ofMillis(12), Duration.ofMillis(24), Duration.ofMillis(6), false, true));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --prevote                           | unknown flag --prevote
            --bug quorum                        | unknown bug "quorum"
            --bug --pre-vote                    | --bug needs a value
            --data=                             | --data is required
            --id n3                             | not one of --members [n1, n2]
            --members n2                        | needs ID=IP
            --members n2=0.0.0.0                | not the address of one host
            --members n2=127.0.0.1,n2=127.0.0.2 | names n2 twice
            --members n1=127.0.0.1,n2=127.0.0.1 | to two members
            --peer-port 70000                   | from 1 to 65535
            --election-timeout 150              | needs MIN-MAX
            --election-timeout 300-150          | MIN above its MAX
            --heartbeat 50ms                    | needs a whole number
            --heartbeat 150                     | must be shorter
            --pre-vote=yes                      | is true or false
            """)
    void aWrongFlagIsNamed(String flags, String message) {
        assertThatIllegalArgumentException().isThrownBy(() -> parse(flags)).withMessageContaining(message);
    }
}
