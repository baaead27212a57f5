package dev.hustings.harness.scenario;

import dev.hustings.harness.text.Tree;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Lets a copy of a scenario find the files beside the original, from any folder or in another checkout. */
final class Origin {
    private Origin() {}

    /** The value of the key {@code origin} for a scenario in this file, or in this folder if built in Java. */
    static Map<String, String> of(Path original) {
        Map<String, String> origin = new LinkedHashMap<>();
        origin.put("path", original.toString());
        checkout(original).ifPresent(root -> origin.put("in-checkout", "./" + root.relativize(original)));
        return origin;
    }

    /** Looks in the copy's checkout, then where the original was, then in the checkouts that the user is in and runs. */
    static Path find(Tree origin, Path copy) {
        origin.only("path", "in-checkout");
        Optional<String> relative = origin.find("in-checkout").map(Tree::text);
        Stream<Optional<Path>> places = Stream.of(
                checkout(copy).flatMap(root -> relative.map(root::resolve)),
                origin.find("path").map(path -> copy.resolveSibling(path.text())),
                checkout(Path.of("").toAbsolutePath()).flatMap(root -> relative.map(root::resolve)),
                Optional.ofNullable(System.getProperty("hustings.home"))
                        .flatMap(home -> relative.map(Path.of(home)::resolve)));
        return places.flatMap(Optional::stream)
                .map(Path::normalize)
                .filter(path -> Files.exists(path) || (origin.find("path").isPresent() && isBeside(origin, path)))
                .findFirst()
                .orElseThrow(() -> origin.error("the original scenario, whose folder this one needs, is not here;"
                        + " run this from its checkout, or correct 'path'"));
    }

    /** The original may be gone while its folder remains. */
    private static boolean isBeside(Tree origin, Path path) {
        return path.toString().equals(origin.get("path").text()) && Files.isDirectory(path.resolveSibling(""));
    }

    private static Optional<Path> checkout(Path from) {
        for (Path dir = from; dir != null; dir = dir.getParent()) {
            if (Files.exists(dir.resolve(".git"))) {
                return Optional.of(dir);
            }
        }
        return Optional.empty();
    }
}
