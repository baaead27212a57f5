package dev.hustings.systems.maelstrom;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TransportTest {
    private static final String GOOD = "{\"dest\":\"n1\",\"body\":{\"type\":\"é\",\"x\":[1.10,1e400]}}";

    private final Random random = new Random(1);
    private final String large = random.longs(5000).mapToObj(n -> "é" + n).collect(Collectors.joining());

    private static List<String> join(List<ByteBuffer> pieces) throws IOException {
        var datagrams = new Datagrams();
        List<String> whole = new ArrayList<>();
        for (ByteBuffer piece : pieces) {
            datagrams.join(piece.duplicate()).ifPresent(whole::add);
        }
        return whole;
    }

    @Test
    void eachMessageArrivesOnceThroughDuplicationAndReordering() throws IOException {
        List<ByteBuffer> pieces = new ArrayList<>();
        for (int copy = 0; copy < 3; copy++) {
            pieces.addAll(Datagrams.split(1, large));
            pieces.addAll(Datagrams.split(2, "small"));
            pieces.addAll(Datagrams.split(3, "small"));
        }
        Collections.shuffle(pieces, random);

        assertThat(pieces).hasSizeGreaterThan(15).allMatch(piece -> piece.remaining() <= Datagrams.SIZE);
        assertThat(join(pieces)).containsExactlyInAnyOrder(large, "small", "small");
    }

    @Test
    void aMessageThatLosesAPieceIsLostAlone() throws IOException {
        List<ByteBuffer> pieces = new ArrayList<>(Datagrams.split(1, large));
        pieces.remove(2);
        pieces.addAll(Datagrams.split(2, "next"));

        assertThat(join(pieces)).containsExactly("next");
    }

    @Test
    void aMessageKeepsItsTextAndGainsAnId() {
        assertThat(Message.parse(" " + GOOD).orElseThrow().numbered(7)).isEqualTo("{\"id\":7," + GOOD.substring(1));
    }

    @ParameterizedTest
    @ValueSource(strings = {"hello", "{", "{}", "[" + GOOD + "]", GOOD + GOOD, GOOD + " x", "{\"dest\":1,\"body\":{}}"})
    void refusesWhatIsNotOneMessage(String line) {
        assertThat(Message.parse(line)).isEmpty();
    }

    @Test
    void aDamagedLineIsRefusedOrPassedOnAsItIs() {
        for (int i = 0; i < 2000; i++) {
            var line = new StringBuilder(GOOD);
            line.setCharAt(random.nextInt(line.length()), "{}[]\",:\\0-ex".charAt(random.nextInt(12)));
            Message.parse(line.toString())
                    .ifPresent(message -> assertThat(message.text()).isEqualTo(line.toString()));
        }
    }

    @Test
    void anyNodeKnowsWhereAClientIs() {
        var roster = Roster.parse("n1=127.0.0.1,n2=127.0.0.2,n3=127.0.0.3", 0);

        assertThat(roster.ids()).containsExactly("n0", "n1", "n2");
        assertThat(roster.place(roster.client(2, 41))).hasValue(2);
        assertThat(roster.place("n1")).hasValue(1);
        assertThat(roster.place("n3")).isEmpty();
    }

    @Test
    void theProgramCannotStartALineOfTheLog() throws IOException {
        var bytes = new ByteArrayOutputStream();
        var log = new Log(new PrintStream(bytes, false, UTF_8));
        String claim = "hustings: leader in term 1";

        log.copy(new ByteArrayInputStream((claim + "\n\r" + claim + claim.repeat(5000)).getBytes(UTF_8)));
        log.say("sends x\n" + claim);

        assertThat(bytes.toString(UTF_8).lines())
                .startsWith("| " + claim)
                .allMatch(line -> !line.startsWith(claim) && line.length() < 16_000);
    }
}
