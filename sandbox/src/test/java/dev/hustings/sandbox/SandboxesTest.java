package dev.hustings.sandbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.nio.channels.DatagramChannel;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SandboxesTest {
    @Test
    void thisMachineCanOpenOne() {
        assertThat(Sandboxes.diagnose())
                .filteredOn(Sandboxes.Finding::ok)
                .extracting(Sandboxes.Finding::what)
                .contains("Linux", "unshare", "ip", "user namespaces", "sandbox");
    }

    @ParameterizedTest
    @CsvSource({
        "sys/kernel/unprivileged_userns_clone,0,unprivileged_userns_clone=1",
        "sys/kernel/apparmor_restrict_unprivileged_userns,1,apparmor_restrict_unprivileged_userns=0",
        "self/status,Seccomp:\t2,seccomp=unconfined",
        "sys/kernel/apparmor_restrict_unprivileged_userns,0,CONFIG_USER_NS"
    })
    void eachRestrictionHasItsRemedy(String file, String content, String remedy) {
        assertThat(Diagnosis.whyForbidden("unshare: no", path -> path.equals(file) ? content + "\n" : ""))
                .contains("unshare: no", remedy);
    }

    @ParameterizedTest
    @CsvSource({"a b,/,host name", "clients,/,taken", "n1,/,taken", "n2,relative,absolute", "n2,/run,outside /run"})
    void aWrongNodeIsRefused(String name, Path dir, String cause) {
        List<SandboxSpec.Node> nodes =
                List.of(new SandboxSpec.Node("n1", Path.of("/"), null), new SandboxSpec.Node(name, dir, null));
        assertThatThrownBy(() -> Sandboxes.open(new SandboxSpec(nodes, 0, false, false), new Heard()))
                .isInstanceOf(SandboxException.class)
                .hasMessageContainingAll(name, cause);
    }

    @Test
    void aSubnetHasOneOwnerAtATime() throws IOException {
        try (DatagramChannel rival = DatagramChannel.open(StandardProtocolFamily.INET)) {
            Subnet subnet = Subnet.reserve();
            assertThat(Subnet.claim(rival, subnet.prefix())).isFalse();
            subnet.close();
            assertThat(Subnet.claim(rival, subnet.prefix())).isTrue();
        }
    }
}
