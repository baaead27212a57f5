package dev.hustings.harness.scenario;

import dev.hustings.harness.client.ClientFactory;
import dev.hustings.harness.text.Tree;
import java.net.URL;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

/** Systems that a scenario can use by name. The harness finds bundles with {@link java.util.ServiceLoader}. */
public interface Bundle {
    /** System files, in the language of a scenario's {@code system}. */
    Map<String, URL> systems();

    /** Clients, each made from the keys under {@code client}. */
    Map<String, Function<Tree, ClientFactory>> clients();

    /** The first words of the command of each program that {@code ${bundled.NAME}} stands for. */
    Map<String, Supplier<List<String>>> programs();
}
