package dev.hustings.sandbox;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Owns a sandbox in a process of its own, which a test can run as another user, restrict or kill. */
public final class OwnerMain {
    private OwnerMain() {}

    public static void main(String[] args) throws IOException {
        try (Rig rig = new Rig(Path.of(args[0]))) {
            rig.startProbes(List.of("n1", "n2"));
            rig.start("n3", Rig.shell("trap '' TERM HUP INT; setsid sleep 100 & echo ready; wait"));
            rig.awaitLine("n3", "ready");
            rig.sandbox.setNetwork(List.of(Rig.rule(1, "n1", "n2", new PacketRule.Drop(1))));
            int cut = rig.send("n1", "n2", 3);
            rig.healAndFlush("n1", "n2");
            System.out.println(rig.sandbox.address("n1") + " paused " + rig.sandbox.pause("n3") + ", through a cut "
                    + rig.arrivals("n2", cut).size());
            System.in.readAllBytes();
        } catch (SandboxException e) {
            System.out.println(e.getMessage());
        }
    }
}
