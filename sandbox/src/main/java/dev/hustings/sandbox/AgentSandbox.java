package dev.hustings.sandbox;

import dev.hustings.sandbox.net.Wiring;
import dev.hustings.sandbox.wire.Fields;
import dev.hustings.sandbox.wire.Kind;
import dev.hustings.sandbox.wire.Message;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A sandbox whose work an agent process does. */
final class AgentSandbox implements Sandbox {
    private final List<String> nodes = new ArrayList<>();
    private final AgentConnection agent;
    private final Subnet subnet;
    private final Duration retransmitCap;

    /**
     * Takes over a process that runs {@link dev.hustings.sandbox.agent.Agent}, and ends it if this throws.
     *
     * @param gateway null if the agent is in this network
     */
    AgentSandbox(Process process, @Nullable InetSocketAddress gateway, SandboxSpec spec, SandboxListener listener) {
        for (SandboxSpec.Node node : spec.nodes()) {
            nodes.add(node.name());
        }
        agent = new AgentConnection(process, gateway, listener);
        try {
            subnet = Subnet.reserve();
        } catch (RuntimeException e) {
            agent.close();
            throw e;
        }
        try {
            retransmitCap = call(
                            Kind.OPEN, m -> m.spec(spec).text(subnet.prefix()).flag(gateway != null))
                    .duration();
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    private Fields call(Kind kind, UnaryOperator<Message> arguments) {
        return agent.call(kind, Duration.ZERO, arguments);
    }

    @Override
    public String address(String node) {
        if (!nodes.contains(node)) {
            throw new SandboxException("There is no node " + node + ". The nodes are " + nodes + ".");
        }
        return Wiring.address(subnet.prefix(), nodes.indexOf(node));
    }

    @Override
    public Optional<Duration> retransmitCap() {
        return retransmitCap.isZero() ? Optional.empty() : Optional.of(retransmitCap);
    }

    @Override
    public void start(String node, int incarnation, Command command) {
        call(Kind.START, m -> m.text(node).number(incarnation).command(runnable(command)));
    }

    private static Command runnable(Command command) {
        if (command.words().isEmpty()) {
            throw new SandboxException("A command needs at least the name of a program.");
        }
        if ((command.words().toString() + command.env()).contains("\0")) {
            throw new SandboxException("A command and its environment cannot hold a NUL character.");
        }
        return command;
    }

    @Override
    public int kill(String node) {
        return count(Kind.KILL, node);
    }

    @Override
    public int stop(String node, Duration patience) {
        return agent.call(Kind.STOP, patience, m -> m.text(node).duration(patience))
                .integer();
    }

    @Override
    public PowerLoss powerOff(String node) {
        Fields answer = call(Kind.POWER_OFF, m -> m.text(node));
        return new PowerLoss(answer.integer(), answer.number());
    }

    @Override
    public int pause(String node) {
        return count(Kind.PAUSE, node);
    }

    @Override
    public int resume(String node) {
        return count(Kind.RESUME, node);
    }

    private int count(Kind kind, String node) {
        return call(kind, m -> m.text(node)).integer();
    }

    @Override
    public void setNetwork(List<PacketRule> rules) {
        call(Kind.SET_NETWORK, m -> {
            m.number(rules.size());
            for (PacketRule rule : rules) {
                m.rule(rule);
            }
            return m;
        });
    }

    @Override
    public Map<Integer, PacketCounts> packetCounts() {
        return call(Kind.PACKET_COUNTS, m -> m).counts();
    }

    @Override
    public int setClock(String node, Duration offset, double rate) {
        return call(Kind.SET_CLOCK, m -> m.text(node).duration(offset).real(rate))
                .integer();
    }

    @Override
    public long setSync(String node, Duration delay, boolean fail) {
        return call(Kind.SET_SYNC, m -> m.text(node).duration(delay).flag(fail)).number();
    }

    @Override
    public ExecResult exec(String node, Command command, Duration timeout) {
        Fields answer = agent.call(
                Kind.EXEC, timeout, m -> m.text(node).command(runnable(command)).duration(timeout));
        return new ExecResult(answer.integer(), answer.flag(), answer.text());
    }

    @Override
    public void close() {
        agent.close();
        subnet.close();
    }
}
