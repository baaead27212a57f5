package dev.hustings.harness.scenario;

import dev.hustings.harness.client.Client;
import dev.hustings.harness.client.ClientFactory;
import dev.hustings.harness.client.Endpoint;
import dev.hustings.harness.text.Tree;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads a system's {@code client}: a bundled one by name, HTTP templates, or the user's class. */
final class ClientReader {
    private ClientReader() {}

    /** Null for {@code none}. */
    static @Nullable ClientFactory read(Tree given, UserClasses classes) {
        Tree client = given.orUnder("use");
        if (client.find("class").isPresent()) {
            return ofClass(client.only("class", "classpath", "options"), classes);
        } else if (client.get("use", Tree::text, "").equals("none")) {
            return null;
        }
        String name = client.get("use", use -> use.oneOf("client", Bundles.CLIENTS.keySet()), "http");
        return Objects.requireNonNull(Bundles.CLIENTS.get(name)).apply(client);
    }

    private static ClientFactory ofClass(Tree client, UserClasses classes) {
        Constructor<? extends Client> constructor =
                classes.within(client).constructor(client.get("class"), Client.class, Endpoint.class);
        Map<String, String> options = new HashMap<>();
        client.find("options").ifPresent(all -> all.map().forEach((name, value) -> options.put(name, value.rawText())));
        return endpoint -> {
            Thread.currentThread()
                    .setContextClassLoader(constructor.getDeclaringClass().getClassLoader());
            try {
                return constructor.newInstance(
                        new Endpoint(endpoint.node(), endpoint.addresses(), Map.copyOf(options), endpoint.timeout()));
            } catch (InvocationTargetException e) {
                throw e.getCause() instanceof Exception cause ? cause : e;
            }
        };
    }
}
