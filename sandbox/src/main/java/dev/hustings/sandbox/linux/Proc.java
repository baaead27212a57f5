package dev.hustings.sandbox.linux;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Reads /proc. A process can end at any moment, so whatever cannot be read is empty. */
public final class Proc {
    private static volatile int descriptorSlots;

    private Proc() {}

    /** A process's state, as the letter that {@code ps} shows, and its session. */
    public record Status(char state, int session) {}

    public static String read(String path) {
        try (InputStream in = new FileInputStream("/proc/" + path)) {
            return new String(in.readAllBytes(), ISO_8859_1);
        } catch (IOException e) {
            return "";
        }
    }

    public static String link(String path) {
        try {
            return Files.readSymbolicLink(Path.of("/proc/" + path)).toString();
        } catch (IOException e) {
            return "";
        }
    }

    /** The processes or threads that a folder lists, in the order of their ids. */
    public static List<Integer> ids(String path) {
        List<Integer> ids = new ArrayList<>();
        String[] names = new File("/proc/" + path).list();
        for (String name : names == null ? new String[0] : names) {
            if (Character.isDigit(name.charAt(0))) {
                ids.add(Integer.parseInt(name));
            }
        }
        return ids;
    }

    /** A process's status, whose state is X if it has ended. */
    public static Status status(int pid) {
        String stat = read(pid + "/stat");
        if (stat.isEmpty()) {
            return new Status('X', 0);
        }
        String[] fields = stat.substring(stat.lastIndexOf(')') + 2).split(" ", 19);
        char state = fields[0].charAt(0);
        // A process whose first thread has ended looks like a zombie, though its other threads run.
        boolean ended = state == 'Z' && fields[17].equals("1");
        return new Status(ended ? 'X' : state, Integer.parseInt(fields[3]));
    }

    /**
     * The size of the agent's table of open files. A thread in a node's mount namespace cannot see the agent in /proc,
     * and gets the answer that the last caller got.
     */
    static int descriptorSlots() {
        String status = read("self/status");
        int at = status.indexOf("FDSize:");
        if (at >= 0) {
            descriptorSlots = Integer.parseInt(status.substring(at + "FDSize:".length(), status.indexOf('\n', at))
                    .strip());
        }
        return descriptorSlots;
    }
}
