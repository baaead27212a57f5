package dev.hustings.sandbox.intercept;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.SocketTimeoutException;
import java.nio.channels.Selector;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** The JVM's counterpart of clocks.c. */
final class JavaClocks {
    private interface Wait {
        void forMillis(int millis) throws Exception;
    }

    private static final Map<String, Wait> WAITS = Map.of(
            "sleep", Thread::sleep,
            "park", millis -> LockSupport.parkNanos(millis * 1_000_000L),
            "parkUntil", millis -> LockSupport.parkUntil(System.currentTimeMillis() + millis + 1),
            "latch", millis -> new CountDownLatch(1).await(millis, TimeUnit.MILLISECONDS),
            "join", millis -> Thread.currentThread().join(millis),
            "select", millis -> Selector.open().select(millis),
            "socket", JavaClocks::receive);

    private JavaClocks() {}

    public static void main(String[] args) throws Exception {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line; (line = in.readLine()) != null; ) {
            if (line.startsWith("wait")) {
                waitInEveryWay(Integer.parseInt(line.substring(line.indexOf(' ') + 1)));
            } else {
                Instant now = Instant.now();
                long monotonic = System.nanoTime();
                System.out.println(now.toEpochMilli() * 1_000_000 + " " + monotonic);
            }
        }
    }

    private static void receive(int millis) throws Exception {
        try (DatagramSocket socket = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
            socket.setSoTimeout(millis);
            socket.receive(new DatagramPacket(new byte[1], 1));
        } catch (SocketTimeoutException expected) {
            // Nobody sends.
        }
    }

    private static void waitInEveryWay(int millis) throws InterruptedException {
        List<Thread> threads = new ArrayList<>();
        WAITS.forEach((name, wait) -> threads.add(new Thread(() -> {
            try {
                long start = System.nanoTime();
                wait.forMillis(millis);
                System.out.print(name + "=" + (System.nanoTime() - start) / 1_000_000 + " ");
            } catch (Exception e) {
                throw new IllegalStateException(e);
            }
        })));
        System.out.println("waiting");
        threads.forEach(Thread::start);
        for (Thread thread : threads) {
            thread.join();
        }
        System.out.println();
    }
}
