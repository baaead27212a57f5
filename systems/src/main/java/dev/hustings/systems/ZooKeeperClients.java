package dev.hustings.systems;

import dev.hustings.harness.client.Client;
import dev.hustings.harness.client.ClientFactory;
import dev.hustings.harness.client.Endpoint;
import dev.hustings.harness.scenario.ClassPaths;
import dev.hustings.harness.text.Template;
import dev.hustings.harness.text.Tree;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Opens {@link ZooKeeperClient}s in a class loader that has ZooKeeper's library, so that no other user pays for it. */
final class ZooKeeperClients implements ClientFactory {
    private static final List<String> LIBRARY =
            List.of("org.slf4j:slf4j-nop:2.0.17", "org.apache.zookeeper:zookeeper:3.9.6");
    private static @Nullable Constructor<? extends Client> constructor;

    private final List<Template> library;
    private final int port;
    private final String reads;

    ZooKeeperClients(Tree options) {
        options.only("use", "port", "reads");
        library = LIBRARY.stream()
                .map(name -> new Template(name, options.place()))
                .toList();
        port = options.get("port", Tree::port, 2181);
        reads = options.get(
                "reads", how -> how.oneOf("way to read", List.of("after-write", "after-sync", "local")), "after-write");
    }

    @Override
    public void prepare() {
        var unused = load(library);
    }

    @Override
    public Client open(Endpoint endpoint) throws Exception {
        try {
            return load(library).newInstance(endpoint.address() + ":" + port, reads);
        } catch (InvocationTargetException e) {
            throw e.getCause() instanceof Exception cause ? cause : e;
        }
    }

    private static synchronized Constructor<? extends Client> load(List<Template> library) {
        if (constructor == null) {
            try {
                var loader = new Loader(ClassPaths.resolve(library, Path.of("")));
                // This looks up the machine's own name, which may take longer than an operation is allowed.
                Class.forName("org.apache.zookeeper.ZooKeeper", true, loader);
                constructor = loader.adopt("ZooKeeperClient")
                        .asSubclass(Client.class)
                        .getConstructor(String.class, String.class);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException(e);
            }
        }
        return constructor;
    }

    private static final class Loader extends URLClassLoader {
        Loader(List<Path> jars) throws IOException {
            super(new URL[0], ZooKeeperClients.class.getClassLoader());
            for (Path jar : jars) {
                addURL(jar.toUri().toURL());
            }
        }

        /** Defines a class of this package anew, so that it sees the jars. It must have no nested classes. */
        Class<?> adopt(String name) throws IOException {
            try (InputStream in = Objects.requireNonNull(ZooKeeperClients.class.getResourceAsStream(name + ".class"))) {
                byte[] code = in.readAllBytes();
                return defineClass(null, code, 0, code.length);
            }
        }
    }
}
