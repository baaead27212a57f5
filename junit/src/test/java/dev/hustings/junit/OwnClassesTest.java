package dev.hustings.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hustings.checkers.Check;
import dev.hustings.checkers.CheckResult;
import dev.hustings.checkers.Verdict;
import dev.hustings.checkers.linear.Model;
import dev.hustings.harness.StoredRun;
import dev.hustings.harness.client.Client;
import dev.hustings.harness.client.Endpoint;
import dev.hustings.harness.client.Fault;
import dev.hustings.harness.client.Operation;
import dev.hustings.harness.client.Outcome;
import dev.hustings.harness.client.Workload;
import dev.hustings.harness.scenario.Scenario;
import dev.hustings.history.History;
import dev.hustings.systems.Systems;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A ticket dispenser that lives in this JVM, beside a node that only says that it leads. */
class OwnClassesTest {
    private static final AtomicLong TICKETS = new AtomicLong();
    private static final List<String> DISTURBED = new CopyOnWriteArrayList<>();

    public static final class Node {
        private Node() {}

        public static void main(String[] args) throws InterruptedException {
            System.out.println("leads " + args[0]);
            Thread.currentThread().join();
        }
    }

    record Dispenser(Endpoint endpoint) implements Client {
        @Override
        public Outcome invoke(Operation operation) {
            return switch (operation.f()) {
                case "take" -> new Outcome.Ok(TICKETS.incrementAndGet());
                case "ping" -> Outcome.OK;
                default -> throw new IllegalArgumentException(operation.f());
            };
        }
    }

    /** Throws and hangs by turns, and cannot be interrupted. */
    record Hopeless(Endpoint endpoint) implements Client {
        @Override
        public Outcome invoke(Operation operation) {
            if (TICKETS.incrementAndGet() % 2 == 0) {
                new Semaphore(0).acquireUninterruptibly();
            }
            throw new IllegalStateException("out of order");
        }
    }

    static final class Takes implements Workload {
        @Override
        public Operation next(Random random, boolean preferRead) {
            return new Operation("take", null, null);
        }

        @Override
        public Operation probe(long number) {
            return new Operation("ping", null, null);
        }
    }

    static final class CountsUp implements Model<Long, Optional<Long>> {
        @Override
        public Long initial() {
            return 0L;
        }

        @Override
        public Optional<Long> operation(Call call) {
            return Optional.ofNullable((Long) call.result());
        }

        @Override
        public Optional<Long> step(Long last, Optional<Long> ticket) {
            return Optional.of(last + 1).filter(next -> ticket.orElse(next).equals(next));
        }
    }

    static final class Looks implements Fault {
        @Override
        public void inject(Endpoint node) {
            DISTURBED.add(node.node());
        }
    }

    static final class Skips implements Fault {
        @Override
        public void inject(Endpoint node) {
            TICKETS.addAndGet(1000);
        }
    }

    static final class Breaks implements Fault, Check {
        @Override
        public void inject(Endpoint node) {
            throw new IllegalStateException("no admin port");
        }

        @Override
        public CheckResult check(History history) {
            throw new IllegalStateException("cannot tell");
        }
    }

    static final class Objects implements Check {
        @Override
        public CheckResult check(History history) {
            return new CheckResult("idle", history.hasOperations() ? Verdict.INVALID : Verdict.VALID, "Busy");
        }
    }

    private static Scenario tickets(Class<? extends Client> client) {
        return Scenario.of(Systems.mainClass(Node.class)
                        .args("${node.index}")
                        .readyOnLog("leads")
                        .electionTimeout(Duration.ofMillis(50))
                        .leaderLog("leads (?<term>\\d+)")
                        .client(client))
                .nodes(1)
                .faults()
                .duration(Duration.ofSeconds(1))
                .workload(Takes.class)
                .model(CountsUp.class);
    }

    @BeforeEach
    void reset() {
        TICKETS.set(0);
    }

    @FaultTest
    void aRightSystemIsValidAndItsReplayNamesTheClasses(Hustings hustings) throws Exception {
        StoredRun run = hustings.run(tickets(Dispenser.class).fault(Looks.class));
        assertThat(DISTURBED).contains("n1");
        assertThat(run.folder().replay())
                .content()
                .contains("$Node", "$Dispenser", "$Takes", "$CountsUp", "inject:", "$Looks")
                .contains(Path.of("target/test-classes").toAbsolutePath().toString())
                .doesNotContain("surefirebooter");
    }

    @FaultTest(expect = "linearizability")
    void theModelCatchesAWrongOne(Hustings hustings) {
        hustings.run(tickets(Dispenser.class).fault(Skips.class));
    }

    @FaultTest(expect = "idle")
    void anAddedCheckCanFail(Hustings hustings) {
        hustings.run(tickets(Dispenser.class).check(Objects.class));
    }

    @FaultTest
    void aFaultOrCheckThatThrowsIsUnknown(Hustings hustings) {
        assertThatThrownBy(() -> hustings.run(
                        tickets(Dispenser.class).fault(Breaks.class).check(Breaks.class)))
                .hasMessageStartingWith("UNKNOWN: ")
                .hasMessageContainingAll("no admin port", "cannot tell");
    }

    static final class Confused implements Model<Long, Long> {
        @Override
        public Long initial() {
            return 0L;
        }

        @Override
        public Long operation(Call call) {
            throw new IllegalStateException("no idea");
        }

        @Override
        public Optional<Long> step(Long state, Long operation) {
            return Optional.of(state);
        }
    }

    @FaultTest
    void aModelThatThrowsIsUnknown(Hustings hustings) {
        assertThatThrownBy(() -> hustings.run(tickets(Dispenser.class).model(Confused.class)))
                .hasMessageStartingWith("UNKNOWN: ")
                .hasMessageContainingAll("Confused threw", "no idea", "report.html");
    }

    @FaultTest
    void aClientThatThrowsOrHangsEndsTheTest(Hustings hustings) {
        Scenario scenario = tickets(Hopeless.class).with("checks", Map.of("elect-within", "300ms"));
        assertThatThrownBy(() -> hustings.run(scenario)).hasMessageStartingWith("UNKNOWN: ");
    }

    @Test
    void aWrongClassIsRefusedBeforeAnythingStarts() {
        assertThatThrownBy(() -> Scenario.of(Systems.mainClass(Takes.class)))
                .hasMessageContainingAll("Takes has no main method", "public static void main");
        assertThatThrownBy(() -> Scenario.parse("system: { main: no.Such }"))
                .hasMessageContainingAll("cannot load no.Such", "classpath");
        assertThatThrownBy(() -> Scenario.parse("{ system: raft-node, custom: { checks: [java.lang.String] } }"))
                .hasMessageContaining("does not implement dev.hustings.checkers.Check");
        class Inner implements Fault {
            @Override
            public void inject(Endpoint node) {
                reset();
            }
        }
        assertThatThrownBy(() -> Scenario.of(Systems.raftNode()).fault(Inner.class))
                .hasMessageContaining("must be static");
    }
}
