package dev.hustings.sandbox.linux;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.jna.Memory;
import com.sun.jna.StringArray;
import dev.hustings.sandbox.Sandbox.Command;
import dev.hustings.sandbox.SandboxException;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A process that the agent started, in a session of its own and in the namespaces of the thread that started it. */
public record Child(int pid, Output output) {
    /** EAGAIN, ENOMEM, ENFILE and EMFILE, which are no fault of the program. */
    private static final List<Integer> OUT_OF_RESOURCES = List.of(11, 12, 23, 24);

    private static final short DEFAULT_SIGNALS_EMPTY_MASK_NEW_SESSION = 0x04 | 0x08 | 0x80;
    private static final int STRUCT_BYTES = 1024;
    private static final int SPARE_FDS = 256;

    /** A program that could not be run, with the status that a shell would give. */
    public static final class CannotRun extends RuntimeException {
        private static final long serialVersionUID = 1;

        private final int exitCode;

        CannotRun(String program, int errno) {
            super("Cannot run " + program + ": " + Libc.strerror(errno) + ".");
            exitCode = errno == Libc.ENOENT ? 127 : 126;
        }

        @Override
        public String getMessage() {
            return String.valueOf(super.getMessage());
        }

        public int exitCode() {
            return exitCode;
        }
    }

    /** Starts a program with nothing to read. It takes over {@code output}, which is closed if this throws. */
    public static Child spawn(Command command, Output output) {
        try (Memory actions = new Memory(STRUCT_BYTES);
                Memory attributes = new Memory(STRUCT_BYTES)) {
            Libc.posix_spawn_file_actions_init(actions);
            Libc.posix_spawn_file_actions_addopen(actions, 0, "/dev/null", Libc.O_RDWR, 0);
            Libc.posix_spawn_file_actions_adddup2(actions, output.writeEnd(), 1);
            Libc.posix_spawn_file_actions_adddup2(actions, output.writeEnd(), 2);
            // Java opens sockets without close-on-exec, and the relay may open more of them meanwhile.
            int limit = Proc.descriptorSlots() + SPARE_FDS;
            for (int fd = 3; fd < limit; fd++) {
                Libc.posix_spawn_file_actions_addclose(actions, fd);
            }
            byte[] everySignal = new byte[128];
            Libc.sigfillset(everySignal);
            Libc.posix_spawnattr_init(attributes);
            Libc.posix_spawnattr_setsigdefault(attributes, everySignal);
            Libc.posix_spawnattr_setflags(attributes, DEFAULT_SIGNALS_EMPTY_MASK_NEW_SESSION);
            try {
                return new Child(spawn(command, actions, attributes), output);
            } catch (RuntimeException e) {
                output.close();
                throw e;
            } finally {
                Libc.posix_spawn_file_actions_destroy(actions);
                Libc.close(output.writeEnd());
            }
        }
    }

    // posix_spawnp would search the agent's PATH, not the command's.
    private static int spawn(Command command, Memory actions, Memory attributes) {
        List<String> env = new ArrayList<>();
        for (Map.Entry<String, String> variable : command.env().entrySet()) {
            env.add(variable.getKey() + "=" + variable.getValue());
        }
        StringArray argv = new StringArray(command.words().toArray(new String[0]));
        StringArray envp = new StringArray(env.toArray(new String[0]));
        String program = command.words().get(0);
        List<String> paths = new ArrayList<>();
        if (program.contains("/")) {
            paths.add(program);
        } else {
            for (String folder :
                    command.env().getOrDefault("PATH", "/usr/bin:/bin").split(":", -1)) {
                paths.add((folder.isEmpty() ? "." : folder) + "/" + program);
            }
        }
        int[] pid = new int[1];
        int cause = Libc.ENOENT;
        for (String path : paths) {
            int errno = Libc.access(path, 0) < 0
                    ? Libc.ENOENT
                    : Libc.posix_spawn(pid, path, actions, attributes, argv, envp);
            if (errno == 0) {
                return pid[0];
            } else if (OUT_OF_RESOURCES.contains(errno)) {
                throw new SandboxException("The machine cannot start " + program + ": " + Libc.strerror(errno) + ".");
            } else if (errno != Libc.ENOENT) {
                cause = errno;
            }
        }
        throw new CannotRun(program, cause);
    }

    /** Starts one of the agent's own tools. */
    public static Child tool(String... words) {
        return spawn(new Command(List.of(words), System.getenv()), Output.pipe());
    }

    /** Waits for a tool to end, and throws what it printed unless it succeeded. */
    public void awaitSuccess(String action) {
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        try (output) {
            byte[] buffer = new byte[1024];
            for (int count; (count = output.read(buffer)) > 0; ) {
                printed.write(buffer, 0, count);
            }
        }
        if (reap() != 0) {
            throw new SandboxException(
                    "Cannot " + action + ": " + printed.toString(UTF_8).strip());
        }
    }

    /** Waits for the process to end, which one caller alone may do. A signal gives 128 plus its number. */
    public int reap() {
        int[] status = new int[1];
        int result;
        do {
            result = Libc.waitpid(pid, status, 0);
        } while (Libc.interrupted(result));
        Libc.check(result, "wait for a process");
        int signal = status[0] & 0x7f;
        return signal == 0 ? (status[0] >> 8) & 0xff : 128 + signal;
    }
}
