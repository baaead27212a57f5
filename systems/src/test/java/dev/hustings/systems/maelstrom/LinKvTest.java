package dev.hustings.systems.maelstrom;

import static dev.hustings.systems.maelstrom.WitnessTest.message;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.harness.client.Operation;
import dev.hustings.harness.client.Outcome;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LinKvTest {
    private static final Operation READ = new Operation(Operation.READ, 0L, null);
    private static final Operation WRITE = new Operation(Operation.WRITE, 0L, 1L);
    private static final Operation CAS = Operation.cas(0L, 1L, 2L);

    private static Outcome error(Operation operation, Object code) {
        return LinKv.outcome(operation, message("'type':'error','code':" + code));
    }

    @Test
    void sendsNumbersForKeysAndNeverTheSameId() {
        var requests = new LinKv();

        assertThat(requests.request(CAS))
                .isEqualTo(Map.of("type", "cas", "msg_id", 1L, "key", 0L, "from", 1L, "to", 2L));
        assertThat(requests.request(READ)).isEqualTo(Map.of("type", "read", "msg_id", 2L, "key", 0L));
        Object probe = requests.request(Operation.probe(1)).get("key");
        assertThat(probe).isInstanceOf(Long.class);
        assertThat(requests.request(new Operation(Operation.READ, "x", null)).get("key"))
                .isNotEqualTo(probe);
        assertThat(requests.request(Operation.probe(2))).containsEntry("key", probe);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 10, 11, 12, 14, 20, 21, 22, 30})
    void aDefiniteErrorDidNotHappen(int code) {
        assertThat(error(WRITE, code)).isInstanceOf(Outcome.Refused.class);
    }

    @ParameterizedTest
    @ValueSource(strings = {"0", "13", "1000", "2", "null", "'11'"})
    void anyOtherErrorMayHaveHappened(String code) {
        assertThat(error(WRITE, code)).isInstanceOf(Outcome.Unknown.class);
    }

    @Test
    void readsAnswers() {
        assertThat(LinKv.outcome(READ, message("'type':'read_ok','value':3"))).isEqualTo(new Outcome.Ok(3));
        assertThat(LinKv.outcome(CAS, message("'type':'cas_ok'"))).isEqualTo(Outcome.OK);
        assertThat(error(READ, 20)).isEqualTo(new Outcome.Ok(null));
        assertThat(error(CAS, 20)).isInstanceOf(Outcome.Failed.class);
        assertThat(error(CAS, 22)).isInstanceOf(Outcome.Failed.class);
    }

    @Test
    void aMalformedAnswerProvesNothing() {
        assertThat(LinKv.outcome(READ, message("'type':'read_ok'"))).isInstanceOf(Outcome.Unknown.class);
        assertThat(LinKv.outcome(CAS, message("'type':'write_ok'"))).isInstanceOf(Outcome.Unknown.class);
    }
}
