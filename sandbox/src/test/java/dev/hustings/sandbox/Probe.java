package dev.hustings.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.concurrent.locks.LockSupport;

/** A node that does as it is told on its control port, and prints what it sees. */
public final class Probe {
    static final int UDP = 17000;
    static final int OTHER_UDP = 17001;
    static final int ECHO = 18000;
    static final int CONTROL = 19000;

    private interface Work {
        void run() throws IOException;
    }

    private static Socket peer;

    private Probe() {}

    public static void main(String[] args) throws IOException {
        if (args.length == 2) {
            System.out.println(roundTripNanos(args[0], Integer.parseInt(args[1])));
        } else if (args.length == 0) {
            serve();
        }
    }

    private static void serve() throws IOException {
        DatagramSocket udp = new DatagramSocket(UDP);
        DatagramSocket other = new DatagramSocket(OTHER_UDP);
        ServerSocket echo = new ServerSocket(ECHO, 1024);
        ServerSocket control = new ServerSocket(CONTROL);
        background(() -> receive(udp));
        background(() -> receive(other));
        background(() -> {
            while (true) {
                Socket client = echo.accept();
                background(() -> echo(client));
            }
        });
        System.out.println("ready");
        while (true) {
            try (Socket client = control.accept()) {
                String order = new BufferedReader(new InputStreamReader(client.getInputStream(), UTF_8)).readLine();
                obey(order.split(" ", -1), udp);
            } catch (IOException e) {
                System.out.println("failed " + e);
            }
        }
    }

    private static void obey(String[] order, DatagramSocket udp) throws IOException {
        switch (order[0]) {
            case "udp" -> send(udp, order);
            case "connect" -> {
                Socket socket = new Socket();
                peer = socket;
                socket.connect(new InetSocketAddress(order[1], ECHO), Integer.parseInt(order[2]));
                background(() -> {
                    BufferedReader in = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
                    for (String line; (line = in.readLine()) != null; ) {
                        System.out.println("echo " + line);
                    }
                    System.out.println("failed at the end of the stream");
                });
            }
            case "say" -> peer.getOutputStream().write((order[1] + "\n").getBytes(UTF_8));
            case "time" -> System.out.println("time " + System.nanoTime());
            default -> throw new IllegalArgumentException(order[0]);
        }
    }

    // udp HOST PORT TAG COUNT BYTES GAP_MICROS
    private static void send(DatagramSocket udp, String[] order) throws IOException {
        InetSocketAddress to = new InetSocketAddress(InetAddress.getByName(order[1]), Integer.parseInt(order[2]));
        ByteBuffer data = ByteBuffer.allocate(Integer.parseInt(order[5]));
        for (int i = 0; i < Integer.parseInt(order[4]); i++) {
            data.clear().putInt(Integer.parseInt(order[3])).putInt(i).putLong(System.nanoTime());
            udp.send(new DatagramPacket(data.array(), data.capacity(), to));
            LockSupport.parkNanos(1000 * Long.parseLong(order[6]));
        }
    }

    private static void receive(DatagramSocket socket) throws IOException {
        socket.setReceiveBufferSize(4 << 20);
        ByteBuffer data = ByteBuffer.allocate(65536);
        while (true) {
            socket.receive(new DatagramPacket(data.array(), data.capacity()));
            long nanos = System.nanoTime() - data.getLong(8);
            System.out.println("got " + data.getInt(0) + " " + data.getInt(4) + " " + nanos);
        }
    }

    private static void echo(Socket client) throws IOException {
        try (client) {
            client.setTcpNoDelay(true);
            client.getInputStream().transferTo(client.getOutputStream());
        }
    }

    private static long roundTripNanos(String host, int count) throws IOException {
        long[] nanos = new long[count];
        try (Socket socket = new Socket(host, ECHO)) {
            socket.setTcpNoDelay(true);
            for (int i = 0; i < count; i++) {
                long start = System.nanoTime();
                socket.getOutputStream().write(1);
                if (socket.getInputStream().read() != 1) {
                    throw new IOException("no echo");
                }
                nanos[i] = System.nanoTime() - start;
            }
        }
        Arrays.sort(nanos);
        return nanos[count / 2];
    }

    private static void background(Work work) {
        new Thread(() -> {
                    try {
                        work.run();
                    } catch (IOException e) {
                        System.out.println("failed " + e);
                    }
                })
                .start();
    }
}
