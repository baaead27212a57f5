package dev.hustings.checkers.election;

import dev.hustings.history.Event;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Measures time without the spells in which the machine starved the nodes. */
final class FairClock {
    /** The time that is left out from one moment on, and all that was left out before it. */
    private record Spell(long end, long lostBefore) {}

    private final long harmfulSpell;
    private final long recovery;
    private final NavigableMap<Long, Spell> spellsByStart = new TreeMap<>();

    /** A spell of the harmful length or more also costs the time to recover from it. */
    FairClock(long harmfulSpell, long recovery) {
        this.harmfulSpell = harmfulSpell;
        this.recovery = recovery;
    }

    void accept(Event.Starved starved) {
        long start = starved.time() - starved.duration();
        long end = starved.time() + (starved.duration() >= harmfulSpell ? recovery : 0);
        for (var last = spellsByStart.lastEntry();
                last != null && last.getValue().end() >= start;
                last = spellsByStart.lastEntry()) {
            start = Math.min(start, last.getKey());
            end = Math.max(end, last.getValue().end());
            spellsByStart.pollLastEntry();
        }
        spellsByStart.put(start, new Spell(end, lostBy(start)));
    }

    /** Zero unless {@code to} is the later. */
    long between(long from, long to) {
        return to <= from ? 0 : to - from - (lostBy(to) - lostBy(from));
    }

    boolean exceeds(long from, long to, long limit) {
        return to > from && to - from > limit && between(from, to) > limit;
    }

    private long lostBy(long time) {
        Map.Entry<Long, Spell> spell = spellsByStart.floorEntry(time);
        return spell == null
                ? 0
                : spell.getValue().lostBefore()
                        + Math.min(time, spell.getValue().end())
                        - spell.getKey();
    }
}
