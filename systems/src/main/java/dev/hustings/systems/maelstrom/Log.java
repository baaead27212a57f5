package dev.hustings.systems.maelstrom;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;

/** The node's log. Only the bridge's lines can begin with {@code hustings:}, so the program cannot pass for it. */
record Log(PrintStream out) {
    /** Well below the length at which the sandbox would cut a line, and so start one without its mark. */
    private static final int MAX_LINE = 8000;

    private static final int MAX_OWN_LINE = 500;

    void say(String text) {
        String brief = text.length() > MAX_OWN_LINE ? text.substring(0, MAX_OWN_LINE) + "..." : text;
        print("hustings: " + brief.replaceAll("\\p{Cntrl}", " "));
    }

    /** Copies the program's standard error, to its end. */
    void copy(InputStream errors) throws IOException {
        var lines = new Lines(errors, MAX_LINE);
        for (String line = lines.next(); line != null; line = lines.next()) {
            print("| " + line);
        }
    }

    private void print(String line) {
        out.print(line + "\n");
        out.flush();
    }
}
