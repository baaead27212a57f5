package dev.hustings.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Steps that must not pass, or convict, on something that did not happen. */
class ScriptStepsTest {
    @TempDir
    Path dir;

    @Test
    void anElectionThatIsStillGoingIsNotYetLost() throws IOException {
        Cli run = Cli.run(dir.resolve("run"), """
                system:
                  start: [sh, -c, 'echo up; until test -e go; do sleep 0.01; done; printf "stands 1\\nleads 1\\n"; sleep 600']
                  ready: { log: up }
                  election-timeout: 500ms
                  log: { candidate: 'stands (?<term>\\d+)', leader: 'leads (?<term>\\d+)' }
                nodes: 1
                script:
                  - exec: { node: n1, run: touch go }
                  - expect: { stood: n1, winner: none }
                """);
        assertThat(run.output()).containsPattern("invalid +expectations +.*n1 won");

        Cli shrink = Cli.of("shrink", dir.resolve("run"));
        assertThat(shrink.code()).isEqualTo(254);
        assertThat(shrink.output()).contains("holds only for its script as written");
    }

    @Test
    void aNameWaitsForALeaderThatIsNotExcepted() throws IOException {
        Cli run = Cli.run(dir.resolve("run"), """
                system: raft-node
                nodes: 3
                script:
                  - name: { old: leader }
                  - isolate: old
                  - name: { next: leader, except: [old] }
                """);
        assertThat(run.code()).as(run.output()).isZero();
        String replay = Files.readString(dir.resolve("run/replay.yaml"));
        assertThat(replay).containsPattern("(?s)old=(n\\d).*next=(?!\\1)n\\d");
    }

    @Test
    void anEmptyFileCannotBeDamaged() throws IOException {
        Cli run = Cli.run(dir.resolve("run"), """
                system: { start: [sh, -c, 'mkdir wal; touch wal/1; echo up; sleep 600'], ready: { log: up } }
                nodes: 1
                script: [truncate: { node: n1, file: 'wal/*', bytes: 1 }]
                """);
        assertThat(run.code()).as(run.output()).isEqualTo(2);
        assertThat(run.output()).contains("wal/1 on n1 is empty");
    }
}
