package dev.hustings.systems.maelstrom;

import dev.hustings.harness.client.Client;
import dev.hustings.harness.client.ClientFactory;
import dev.hustings.harness.client.Endpoint;
import dev.hustings.harness.client.Operation;
import dev.hustings.harness.text.Tree;
import dev.hustings.sandbox.JavaPrograms;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.core.JsonParser;
import tools.jackson.jr.ob.JSON;

/** What the bundled system {@code maelstrom} needs. */
public final class Maelstrom {
    private Maelstrom() {}

    /** The first words of the bridge's command. */
    public static List<String> bridge() {
        return Prepared.COMMAND;
    }

    public static ClientFactory clients(Tree options) {
        options.only("use");
        var requests = new LinKv();
        return new ClientFactory() {
            @Override
            public Client open(Endpoint endpoint) throws IOException {
                return new LinKvClient(new InetSocketAddress(endpoint.address(), Bridge.CLIENT_PORT), requests);
            }

            @Override
            public boolean supports(String f) {
                return List.of(Operation.READ, Operation.WRITE, Operation.CAS).contains(f);
            }
        };
    }

    /** Made when first wanted. */
    private static final class Prepared {
        static final List<String> COMMAND = JavaPrograms.command(
                Stream.of(Bridge.class, JSON.class, JsonParser.class)
                        .map(type -> type.getProtectionDomain().getCodeSource().getLocation())
                        .map(url -> Path.of(URI.create(url.toString())))
                        .distinct()
                        .toList(),
                Bridge.class.getName(),
                List.of(Bridge.WARM_UP));
    }
}
