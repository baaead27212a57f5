package dev.hustings.node;

import dev.hustings.node.disk.DiskStorage;
import dev.hustings.node.raft.Parts;
import dev.hustings.node.raft.Rules;
import dev.hustings.node.raft.Storage;
import dev.hustings.node.server.Server;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Runs one node until it is killed. Exits with 2 for wrong flags, and with 1 if its disk or a port fails it. */
public final class Main {
    private Main() {}

    public static void main(String[] args) throws InterruptedException {
        tuneNetty();
        System.exit(run(List.of(args)));
    }

    private static int run(List<String> args) throws InterruptedException {
        try {
            if (args.contains("--help")) {
                System.out.println(Flags.usage());
                return 0;
            }
            if (args.contains("--warm-up")) {
                WarmUp.run();
                return 0;
            }
            return serve(Flags.parse(args));
        } catch (IllegalArgumentException e) {
            System.err.println("error: " + e.getMessage() + "\n" + Flags.usage());
            return 2;
        } catch (FileSystemException e) {
            return fatal("cannot use the data folder: " + e);
        } catch (IOException e) {
            return fatal(e.getMessage());
        }
    }

    private static int serve(Flags flags) throws IOException {
        try (DiskStorage storage = DiskStorage.open(flags.data());
                Server server = new Server(flags.address())) {
            server.start(flags.id(), flags.members(), flags.options(), parts(flags, storage), System.out::println);
            Throwable failure = server.awaitFailure();
            if (!(failure instanceof UncheckedIOException)) {
                failure.printStackTrace(System.err);
            }
            return fatal(failure.getMessage());
        }
    }

    static Parts parts(Flags flags, Storage storage) {
        Parts correct = new Parts(new Rules(), storage, System::nanoTime);
        return flags.bug() == null
                ? correct
                : flags.bug().plantIn(correct, () -> TimeUnit.MILLISECONDS.toNanos(System.currentTimeMillis()));
    }

    private static int fatal(@Nullable String reason) {
        System.err.println("fatal: " + reason);
        return 1;
    }

    /** A harness restarts nodes all the time, so skip what Netty would otherwise look up or set up at each start. */
    private static void tuneNetty() {
        System.setProperty("io.netty.machineId", "00:00:00:00:00:01");
        System.setProperty("io.netty.processId", "1");
        System.setProperty("io.netty.jfr.enabled", "false");
        System.setProperty("io.netty.leakDetection.level", "disabled");
    }
}
