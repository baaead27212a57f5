package dev.hustings.harness.scenario;

import dev.hustings.harness.text.Tree;
import dev.hustings.harness.text.Yaml;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Reads a scenario file that may {@code use} another and change some of its keys, as a bug's control does. */
final class Variations {
    private static final int MAX_USES = 8;
    private static final List<String> RANDOM = List.of("faults", "strategy");

    private Variations() {}

    static Tree read(Path file) {
        Tree scenario = Yaml.read(file);
        for (int depth = 0; scenario.find("use").isPresent(); depth++) {
            Tree use = scenario.get("use");
            Path used = file.resolveSibling(use.text());
            // In the same folder, so that a relative path means the same in both.
            if (use.text().contains("/") || !Files.isRegularFile(used)) {
                throw use.error(
                        "expected the name of another scenario file in this folder; name a system under 'system'");
            } else if (depth == MAX_USES) {
                throw use.error("scenarios use each other more than " + MAX_USES + " deep");
            }
            scenario = overlay(Yaml.read(used).with("name", null), scenario.with("use", null));
        }
        return scenario;
    }

    /** Random faults replace a script, and a script replaces them. */
    private static Tree overlay(Tree used, Tree own) {
        Tree base = used;
        for (String key : RANDOM) {
            base = own.find(key).isPresent() ? base.with("script", null) : base;
            base = own.find("script").isPresent() ? base.with(key, null) : base;
        }
        for (String key : List.of("system", "workload")) {
            if (base.find(key).isPresent() && own.get(key, Tree::isMap, false)) {
                base = base.with(key, base.get(key).orUnder("use"));
            }
        }
        return base.merge(own);
    }
}
