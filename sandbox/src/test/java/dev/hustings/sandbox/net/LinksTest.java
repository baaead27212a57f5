package dev.hustings.sandbox.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.hustings.sandbox.PacketRule;
import dev.hustings.sandbox.PacketRule.Delay;
import dev.hustings.sandbox.PacketRule.Drop;
import dev.hustings.sandbox.PacketRule.Hold;
import dev.hustings.sandbox.linux.PacketSocket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class LinksTest {
    private static final long SECOND = 1_000_000_000;
    private static final byte[] FRAME = new byte[PacketSocket.IP_OFFSET + 1000];
    private static final Delay ONE_SECOND = new Delay(Duration.ofSeconds(1), Duration.ZERO);

    // A packet's number travels as its source port.
    private final List<Integer> sent = new ArrayList<>();
    private Links links = links(1);
    private int next;

    private Links links(long seed) {
        return new Links(List.of("a", "b"), seed, packet -> sent.add(packet.fromPort()));
    }

    /** Each rule's id is the name of its action's class, hashed. */
    private void set(PacketRule.Action... actions) {
        links.setRules(Arrays.stream(actions)
                .map(action -> new PacketRule(id(action.getClass()), "a", "b", 0, 0, action))
                .toList());
    }

    private static int id(Class<?> action) {
        return action.getSimpleName().hashCode();
    }

    private void offer(int count, long now) {
        for (int i = 0; i < count; i++) {
            links.accept(new Packet(0, 1, next++, 0, FRAME), now);
        }
    }

    private List<Integer> survivors(long seed, boolean resetMidway) {
        links = links(seed);
        sent.clear();
        next = 0;
        set(new Drop(0.25));
        offer(5000, 0);
        if (resetMidway) {
            set(new PacketRule.Duplicate(0), new Drop(0.25));
        }
        offer(5000, 0);
        return List.copyOf(sent);
    }

    @Test
    void lossFollowsTheRateAndTheSeedAlone() {
        List<Integer> survivors = survivors(1, false);
        assertThat(survivors.size()).isCloseTo(7500, within(150));
        assertThat(survivors).isEqualTo(survivors(1, true)).isNotEqualTo(survivors(2, false));
    }

    @Test
    void delaysAddUp() {
        set(ONE_SECOND, ONE_SECOND);
        offer(1, 0);
        links.advance(2 * SECOND - 1);
        assertThat(sent).isEmpty();
        links.advance(2 * SECOND);
        assertThat(sent).containsExactly(0);
    }

    @Test
    void jitterLargerThanTheDelayKeepsTheOrder() {
        set(new Delay(Duration.ZERO, Duration.ofSeconds(1)));
        for (int i = 0; i < 1000; i++) {
            offer(1, i * SECOND / 2);
        }
        links.advance(1000 * SECOND);
        assertThat(sent).hasSize(1000).isSorted();
    }

    @Test
    void aLaterCutCatchesDelayedPackets() {
        set(ONE_SECOND);
        offer(3, 0);
        set(new Drop(1));
        links.advance(SECOND);
        assertThat(sent).isEmpty();
        assertThat(links.counts().get(id(Drop.class)).dropped()).isEqualTo(3);
    }

    @Test
    void aLaterHoldCatchesDelayedPacketsAndCountsThemOnce() {
        set(ONE_SECOND);
        offer(3, 0);
        set(new Hold());
        links.advance(SECOND);
        set(new Hold(), ONE_SECOND);
        assertThat(sent).isEmpty();
        set();
        assertThat(sent).containsExactly(0, 1, 2);
        assertThat(links.counts().get(id(Hold.class)).held()).isEqualTo(3);
    }

    @Test
    void aCutWinsOverAReleasedHold() {
        set(new Hold());
        offer(3, 0);
        set(new Drop(1));
        set();
        assertThat(sent).isEmpty();
    }

    @Test
    void aThrottleSendsAtItsRateAndDropsWhatItCannotQueue() {
        set(new PacketRule.Throttle(100_000));
        offer(1000, 0);
        links.advance(SECOND / 2);
        assertThat(sent).hasSize(50);
        links.advance(100 * SECOND);
        assertThat(sent).hasSize(66);
        assertThat(links.counts().get(id(PacketRule.Throttle.class)).dropped()).isEqualTo(934);
    }

    @Test
    void aHoldIsBoundedAndItsRoomComesBack() {
        set(new Hold());
        offer(20_000, 0);
        links.forget(0);
        offer(20_000, 0);
        set();
        int kept = sent.size();
        assertThat(kept).isBetween(14_000, Links.LINK_QUEUE_BYTES / FRAME.length);
        assertThat(sent).startsWith(20_000).isSorted();
        set(new Hold());
        offer(20_000, 0);
        set();
        assertThat(sent).hasSize(2 * kept);
    }

    @Test
    void anyBytesCanBeReadAsAPacket() {
        Random random = new Random(1);
        PacketReader reader = new PacketReader();
        for (int i = 0; i < 20_000; i++) {
            byte[] frame = new byte[random.nextInt(100)];
            random.nextBytes(frame);
            if (frame.length > PacketSocket.IP_OFFSET + 9) {
                frame[PacketSocket.IP_OFFSET + 6] &= (byte) 0xe0;
                frame[PacketSocket.IP_OFFSET + 7] &= 1;
                frame[PacketSocket.IP_OFFSET + 9] = 17;
            }
            assertThat(reader.read(0, 1, frame).toPort()).isBetween(0, 65535);
        }
    }
}
