package dev.hustings.history.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.history.Event;
import dev.hustings.history.Event.Op;
import dev.hustings.history.History;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RoundTripTest {
    @TempDir
    Path folder;

    @Test
    void everyKindOfEventSurvivesJsonLines() {
        var history = new History(Samples.HEADER, Samples.EVERY_KIND);
        assertThat(Samples.load(Samples.jsonLines(history)).history()).isEqualTo(history);
        assertThat(Samples.EVERY_KIND.stream().<Class<?>>map(Event::getClass))
                .contains(Event.class.getPermittedSubclasses());
    }

    @Test
    void anyValueSurvivesJsonLines() {
        var history = new History(Samples.HEADER, Samples.invocations(new Random(1), 5_000));
        assertThat(Samples.load(Samples.jsonLines(history)).history().events())
                .containsExactlyElementsOf(history.events());
    }

    @Test
    void anyValueSurvivesEdnHoweverItsBytesArrive() throws IOException {
        var random = new Random(2);
        List<Event> events = Samples.invocations(random, 5_000);
        events.add(new Op(5_000, 5_000, Op.Type.INVOKE, "write", null, "long ".repeat(50_000), null, null));
        EdnWriter.write(new History(null, events), folder.resolve("history.edn"));
        assertThat(Histories.read(folder).events()).containsExactlyElementsOf(events);
        var trickle = new ByteArrayInputStream(Files.readAllBytes(folder.resolve("history.edn"))) {
            @Override
            public synchronized int read(byte[] into, int offset, int length) {
                return super.read(into, offset, Math.min(length, 1 + random.nextInt(9)));
            }

            @Override
            public synchronized int available() {
                return 0;
            }
        };
        assertThat(Samples.load(trickle).history().events()).containsExactlyElementsOf(events);
    }

    @Test
    void ednIsWrittenAsKnossosWantsIt() throws IOException {
        EdnWriter.write(new History(Samples.HEADER, Samples.EVERY_KIND), folder.resolve("history.edn"));
        assertThat(Files.readString(folder.resolve("history.edn"))).isEqualTo("""
                {:index 0, :time 1, :type :invoke, :process 0, :f :cas, :value [1 2], :node "n1"}
                {:index 1, :time 2, :type :info, :process 0, :f :cas, :value [1 2], :node "n1", :error "timed out"}
                {:index 2, :time 9, :type :info, :process :nemesis, :f :kill, :value "kill n1"}
                {:index 3, :time 9, :type :info, :process :nemesis, :f :heal, :value "heal all"}
                """);
    }

    @Test
    void severalKeysBecomeTuples() {
        List<Event> events = List.of(
                new Op(0, 0, Op.Type.INVOKE, "write", "a", 1L, null, null),
                new Op(0, 0, Op.Type.OK, "write", null, null, null, null),
                new Op(0, 0, Op.Type.INVOKE, "write", "b", 2L, null, null));
        EdnWriter.write(new History(null, events), folder.resolve("history.edn"));
        assertThat(Histories.read(folder).events())
                .extracting(event -> ((Op) event).value())
                .containsExactly(List.of("a", 1L), List.of("a", 1L), List.of("b", 2L));
    }
}
