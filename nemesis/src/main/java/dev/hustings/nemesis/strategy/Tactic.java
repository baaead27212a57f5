package dev.hustings.nemesis.strategy;

import static dev.hustings.history.FaultKind.CLOCK;
import static dev.hustings.history.FaultKind.KILL;
import static dev.hustings.history.FaultKind.PACKET;
import static dev.hustings.history.FaultKind.PARTITION;
import static dev.hustings.history.FaultKind.PAUSE;
import static dev.hustings.history.FaultKind.POWER_LOSS;
import static dev.hustings.nemesis.strategy.Episode.OLD;

import dev.hustings.nemesis.Cast;
import dev.hustings.nemesis.Impairment;
import dev.hustings.nemesis.Route;
import dev.hustings.nemesis.Scripts;
import dev.hustings.nemesis.Shape;
import dev.hustings.nemesis.Step;
import dev.hustings.nemesis.Step.Action;
import dev.hustings.nemesis.Trigger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** Ways to strain one assumption that every consensus protocol rests on. None knows any implementation. */
enum Tactic {
    /** Someone must take over when the leader goes, whatever the wall clocks say and however alike the timers are. */
    UNSEAT {
        @Override
        void write(Episode e) {
            if (e.wants(PACKET, 0.8)) {
                e.lag(0.04); // just little enough that the cluster still counts as calm
                e.sleep(0.3);
            }
            e.remove(e.chance(0.7) ? List.of(OLD) : join(List.of(OLD), e.followers(0, e.minority() - 1)));
            e.awaitSuccessor();
        }
    },

    /** A machine that is taken away closes its connections, and then answers no call. Nobody may wait for it. */
    VANISH {
        @Override
        void write(Episode e) {
            if (e.can(PARTITION) && e.can(KILL)) {
                e.impair(Route.oneWay(Cast.REST, OLD), new Impairment.Cut());
                e.control(Action.KILL, List.of(OLD));
                e.settle();
            }
        }
    },

    /** A deposed leader that clients still reach must not serve them, whatever its clock says. */
    DEPOSE {
        @Override
        void write(Episode e) {
            if (e.wants(CLOCK, 0.7)) {
                if (e.chance(0.7)) {
                    e.rate(List.of(OLD), 0.1);
                }
                e.jump(List.of(OLD));
            }
            if (e.chance(0.3) && e.minority() > 1) {
                e.add(new Step.Partition(List.of(join(List.of(OLD), e.followers(0, e.minority() - 1)), REST)));
            } else {
                e.cutOff(List.of(OLD));
            }
            e.awaitSuccessor();
            e.await(Trigger.WRITE, null, null, 1);
            e.sleep(0.3);
        }
    },

    /** A leader that slept through its own overthrow wakes up believing that it leads. */
    SLEEPER {
        @Override
        void write(Episode e) {
            e.control(Action.PAUSE, List.of(OLD));
            if (e.chance(0.7)) {
                e.add(new Step.Isolate(List.of(OLD)));
            }
            e.awaitSuccessor();
            e.await(Trigger.WRITE, null, null, 1);
            e.control(Action.RESUME, List.of(OLD));
            e.sleep(0.4);
        }
    },

    /** A follower whose answers come late repeats itself, and all that it said reaches the leader only after its overthrow. */
    BACKLOG {
        @Override
        void write(Episode e) {
            if (e.size() < 3 || !e.can(PACKET) || !e.can(PAUSE)) {
                return;
            }
            // The delay grows in steps too small to start an election, until requests time out and are sent again.
            e.add(new Step.Repeat(
                    6 + e.upTo(5),
                    List.of(
                            new Step.Impair(Route.oneWay(OLD, "f1"), new Impairment.Delay(e.time(0.25), Duration.ZERO)),
                            new Step.Sleep(e.time(0.4)))));
            e.sleep(e.between(1, 2));
            e.impair(Route.oneWay("f1", OLD), new Impairment.Hold());
            e.sleep(2.5);
            e.control(Action.PAUSE, List.of(OLD));
            e.impair(new Route(List.of(OLD), e.followers(1, e.size() - 1), true, 0, 0), new Impairment.Cut());
            e.await(Trigger.NEW_LEADER, null, null, 7);
            e.await(Trigger.WRITE, null, null, 2);
            e.sleep(2); // until the clients have given up what they asked before the overthrow
            e.control(Action.RESUME, List.of(OLD));
            e.sleep(0.15);
            e.add(new Step.HealRoute(Route.between("f1", OLD)));
            e.sleep(0.75);
        }
    },

    /** Where no side has a majority, no side may elect; and those who tried in vain must try again. */
    SHATTER {
        @Override
        void write(Episode e) {
            int size = e.chance(0.75) ? Math.max(1, e.size() / 2) : 1;
            List<List<String>> groups = new ArrayList<>(List.of(List.of(OLD)));
            for (int i = 0; i < e.size() - 1; i += size) {
                groups.add(e.followers(i, Math.min(i + size, e.size() - 1)));
            }
            e.add(new Step.Partition(groups));
            // A vote puts off the voter's own turn, so in a group the last to stand does so late.
            e.sleep(Math.min(size, 2) + e.between(0.2, 0.5));
            if (e.can(PARTITION)) {
                e.add(new Step.HealRoute(new Route(e.followers(), e.followers(), false, 0, 0)));
                e.settle();
            }
        }
    },

    /** Partial and one-way partitions, in which nodes disagree about who is reachable. */
    TANGLE {
        @Override
        void write(Episode e) {
            List<String> nodes = new ArrayList<>(e.everyone());
            Collections.shuffle(nodes, e.random());
            switch (e.upTo(4)) {
                case 1 -> e.impair(Route.oneWay(OLD, Cast.REST), new Impairment.Cut());
                case 2 -> e.impair(Route.oneWay(Cast.REST, OLD), new Impairment.Cut());
                default ->
                    e.add(new Step.Partition(e.oneOf(List.of(Shape.MAJORITY, Shape.BRIDGE, Shape.RING))
                            .groups(nodes)));
            }
            e.sleep(e.between(1, 2.5));
            e.settle();
        }
    },

    /** Rivals stand in one term, and each voter hears from them all. */
    STAMPEDE {
        @Override
        void write(Episode e) {
            if (e.can(PACKET) && (!e.can(PAUSE) || e.chance(0.7))) {
                e.lag(e.between(0.1, 0.22));
                e.remove(List.of(OLD));
            } else {
                List<String> rivals = e.followers(0, Math.min(2, e.size() - 1));
                e.holdBack(rivals.size());
                e.remove(List.of(OLD));
                e.control(Action.PAUSE, rivals);
                e.sleep(1);
                e.control(Action.RESUME, rivals);
            }
            e.await(Trigger.NEW_LEADER, null, null, 4);
            e.sleep(0.25);
        }
    },

    /** Two quorums share a node, so what it promised the first must bind it in the second, even across a crash. */
    HAND_OVER {
        @Override
        void write(Episode e) {
            if (e.size() < 3 || !(e.can(KILL) || e.can(POWER_LOSS))) {
                return;
            }
            // The sleeper misses the first election, and wakes to hold a second one for the same term.
            List<String> sleeper = e.followers(0, 1);
            e.holdBack(2);
            e.cutOff(join(List.of(OLD), sleeper));
            e.control(Action.PAUSE, sleeper);
            e.lag(0.1);
            e.await(Trigger.NEW_LEADER, null, "next", 4);
            e.cutOff(List.of("next"));
            List<String> voters = e.name("v", Math.min(e.size() / 2, e.size() - 3), List.of(OLD, "next", "f1"));
            e.crash(voters);
            e.control(Action.START, voters);
            e.add(new Step.HealRoute(new Route(sleeper, voters, true, 0, 0)));
            e.control(Action.RESUME, sleeper);
            e.await(Trigger.NEW_LEADER, null, null, 1.5);
        }
    },

    /** Answers arrive after the asker has moved on. */
    ECHO {
        @Override
        void write(Episode e) {
            if (!e.can(PACKET)) {
                return;
            }
            e.lag(0.04);
            e.remove(List.of(OLD));
            e.await(Trigger.CANDIDATE, null, "asker", 3);
            e.impair(Route.oneWay(Cast.REST, "asker"), new Impairment.Hold());
            e.sleep(0.1);
            e.impair(Route.oneWay("asker", Cast.REST), new Impairment.Cut());
            e.await(Trigger.CANDIDATE, "asker", null, 2);
            e.add(new Step.HealRoute(Route.oneWay(Cast.REST, "asker")));
            e.sleep(1.3);
        }
    },

    /** A node that missed writes is the first to stand. */
    STRAGGLER {
        @Override
        void write(Episode e) {
            List<String> behind = e.followers(0, e.upTo(e.minority()));
            e.cutOff(behind);
            e.await(Trigger.WRITE, null, null, 1);
            e.await(Trigger.CANDIDATE, "f1", null, 1.5);
            e.sleep(0.3);
            e.holdBack(behind.size());
            e.add(new Step.Heal(Step.Scope.NETWORK));
            e.remove(List.of(OLD));
            e.await(Trigger.NEW_LEADER, null, null, 4);
            e.await(Trigger.READ, null, null, 0.5);
        }
    },

    /** Two leaders are cut off with entries that nobody else has, and each is then given another turn. */
    COMEBACK {
        @Override
        void write(Episode e) {
            if (e.size() < 3 || !e.can(PARTITION)) {
                return;
            }
            e.holdBack(1);
            e.cutOff(List.of(OLD));
            e.lag(0.1);
            e.await(Trigger.NEW_LEADER, null, "next", 4);
            e.cutOff(List.of("next"));
            List<String> voters = e.name("v", e.size() - 2, List.of(OLD, "next"));
            e.sleep(0.2);
            // Without new entries on top, what each leader finds in its log is all that the readers see.
            if (e.chance(0.8)) {
                e.add(new Step.Writes(false));
            }
            for (String heir : List.of(OLD, "next")) {
                e.add(new Step.HealRoute(new Route(List.of(heir), voters, true, 0, 0)));
                e.await(Trigger.NEW_LEADER, null, null, 4);
                e.await(Trigger.READ, null, null, 2.5);
                if (heir.equals(OLD)) {
                    e.cutOff(List.of(OLD));
                }
            }
        }
    },

    /** What was acknowledged must outlive the crash of a majority, or of everyone. */
    OUTAGE {
        @Override
        void write(Episode e) {
            e.await(Trigger.WRITE, null, null, 1);
            e.crash(e.chance(0.5) ? e.everyone() : join(List.of(OLD), e.followers(0, e.size() / 2)));
        }
    },

    /** A store that was gone for longer than a lease comes back still holding the leases that it had given. */
    BLACKOUT {
        @Override
        void write(Episode e) {
            if (e.can(KILL) && e.chance(0.7)) {
                e.crash(e.stores());
            } else {
                e.remove(e.stores());
            }
            e.sleep(e.between(1.5, 2.5));
            Scripts.RECOVER.forEach(e::add);
            e.sleep(1);
        }
    },

    /** Faults at random, each at a moment when the cluster is changing. It finds what no plan foresaw. */
    STORM {
        @Override
        void write(Episode e) {
            for (int i = e.upTo(3) + 2; i > 0; i--) {
                String node = e.chance(0.4) ? OLD : e.oneOf(e.everyone());
                if (e.chance(0.5)) {
                    e.await(e.oneOf(List.of(Trigger.CANDIDATE, Trigger.NEW_LEADER, Trigger.VOTE)), null, "seen", 1);
                    node = e.chance(0.7) ? "seen" : node;
                } else {
                    e.sleep(e.between(0, 0.5));
                }
                switch (e.upTo(6)) {
                    case 1 -> e.jump(List.of(node));
                    case 2 -> e.rate(List.of(node), e.oneOf(List.of(0.25, 0.5, 2.0, 4.0)));
                    case 3 -> e.impair(Route.between(node, Cast.REST), noise(e));
                    case 4 ->
                        e.impair(e.chance(0.5) ? Route.oneWay(node, Cast.ANY) : Route.oneWay(Cast.ANY, node), noise(e));
                    default -> e.remove(List.of(node));
                }
            }
            e.sleep(e.between(0.3, 1));
        }
    };

    private static final List<String> REST = List.of(Cast.REST);

    abstract void write(Episode e);

    /** How many tries a hunt counts it as having had, so that a long tactic waits until the short ones have had a turn. */
    int handicap() {
        return this == BACKLOG ? 1 : 0;
    }

    /** A lone node has no rivals, and contenders for a lease cast no votes and keep no log. */
    boolean suits(Episode e) {
        return switch (this) {
            case UNSEAT, OUTAGE -> true;
            case BLACKOUT -> !e.stores().isEmpty();
            case DEPOSE, SLEEPER, STORM -> e.size() > 1;
            default -> e.size() > 1 && e.stores().isEmpty();
        };
    }

    private static Impairment noise(Episode e) {
        return e.oneOf(List.of(
                new Impairment.Loss(0.3),
                new Impairment.Duplicate(0.5),
                new Impairment.Reorder(0.3, e.time(0.3)),
                new Impairment.Delay(e.time(e.between(0.1, 1)), e.time(0.05)),
                new Impairment.Hold(),
                new Impairment.Cut()));
    }

    private static List<String> join(List<String> some, List<String> more) {
        return Stream.concat(some.stream(), more.stream()).toList();
    }
}
