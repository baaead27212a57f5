package dev.hustings.sandbox.agent;

import dev.hustings.sandbox.Sandbox;
import dev.hustings.sandbox.SandboxException;
import dev.hustings.sandbox.linux.Libc;
import dev.hustings.sandbox.linux.Proc;
import dev.hustings.sandbox.wire.Fields;
import dev.hustings.sandbox.wire.Kind;
import dev.hustings.sandbox.wire.Message;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.Consumer;

/** Answers the owner's calls until its standard input closes, which also happens when the owner is killed. */
public final class Agent {
    private Agent() {}

    /** With any argument the JVM exits in the usual, slower way, which it must to write a class-data archive. */
    public static void main(String[] args) throws IOException {
        if (!Proc.link("self").equals("1")) {
            throw new SandboxException("The agent mounts over system folders, so it runs only as PID 1 of a sandbox.");
        }
        Owner owner = new Owner();
        Thread.setDefaultUncaughtExceptionHandler((thread, e) -> owner.fail(e));
        DataInputStream in = new DataInputStream(System.in);
        try {
            Fields open = Fields.read(in);
            Message opened = new Message(Kind.RETURNED).number(open.number());
            Cluster cluster = new Cluster(open.spec(), open.text(), open.flag(), owner);
            owner.send(opened.duration(cluster.retransmitCap().orElse(Duration.ZERO)));
            Executor calls = Executors.newCachedThreadPool();
            while (true) {
                Fields call = Fields.read(in);
                Runnable answer = () -> answer(owner, call, reply -> perform(cluster, call, reply));
                if (call.kind() == Kind.SET_NETWORK) {
                    answer.run(); // it never waits, and is often in a hurry
                } else {
                    calls.execute(answer);
                }
            }
        } catch (EOFException ownerHasGone) {
            if (args.length == 0) {
                Libc._exit(0);
            }
            System.exit(0);
        }
    }

    private static void answer(Owner owner, Fields call, Consumer<Message> perform) {
        long id = call.number();
        Message reply = new Message(Kind.RETURNED).number(id);
        try {
            perform.accept(reply);
        } catch (SandboxException e) {
            reply = new Message(Kind.THREW).number(id).text(Owner.describe(e));
        }
        owner.send(reply);
    }

    private static void perform(Cluster cluster, Fields call, Message reply) {
        switch (call.kind()) {
            case START -> cluster.node(call.text()).start(call.integer(), call.command());
            case KILL -> reply.number(cluster.node(call.text()).kill());
            case STOP -> reply.number(cluster.node(call.text()).stop(call.duration()));
            case POWER_OFF -> {
                Sandbox.PowerLoss loss = cluster.node(call.text()).powerOff();
                reply.number(loss.processes()).number(loss.bytesDiscarded());
            }
            case PAUSE -> reply.number(cluster.node(call.text()).pause());
            case RESUME -> reply.number(cluster.node(call.text()).resume());
            case SET_NETWORK -> cluster.packets().setRules(call.rules());
            case PACKET_COUNTS -> reply.counts(cluster.packets().counts());
            case SET_CLOCK -> reply.number(cluster.node(call.text()).setClock(call.duration(), call.real()));
            case SET_SYNC -> reply.number(cluster.node(call.text()).setSync(call.duration(), call.flag()));
            case EXEC -> {
                Sandbox.ExecResult result = cluster.node(call.text()).exec(call.command(), call.duration());
                reply.number(result.exitCode()).flag(result.timedOut()).text(result.output());
            }
            default -> throw new IllegalArgumentException(call.kind() + " is not a call");
        }
    }
}
