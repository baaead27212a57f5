package dev.hustings.harness.scenario;

import dev.hustings.harness.client.ClientFactory;
import dev.hustings.harness.client.HttpTemplates;
import dev.hustings.harness.text.Tree;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;

/** Everything that the bundles on the class path offer. */
public final class Bundles {
    private static final Map<String, URL> SYSTEMS = new TreeMap<>();
    static final Map<String, Function<Tree, ClientFactory>> CLIENTS = new TreeMap<>();
    static final Map<String, Supplier<List<String>>> PROGRAMS = new TreeMap<>();

    static {
        CLIENTS.put("http", HttpTemplates::new);
        for (Bundle bundle : ServiceLoader.load(Bundle.class, Bundle.class.getClassLoader())) {
            SYSTEMS.putAll(bundle.systems());
            CLIENTS.putAll(bundle.clients());
            PROGRAMS.putAll(bundle.programs());
        }
    }

    private Bundles() {}

    /** The names of the bundled systems. */
    public static Set<String> systems() {
        return SYSTEMS.keySet();
    }

    /** A bundled system's file. */
    public static Optional<byte[]> file(String name) {
        return Optional.ofNullable(SYSTEMS.get(name)).map(url -> {
            try (InputStream in = url.openStream()) {
                return in.readAllBytes();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }
}
