package dev.hustings.harness.scenario;

import dev.hustings.harness.text.Place;
import dev.hustings.harness.text.ScenarioException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The files that a new user begins with: a commented scenario, and the JSON Schema that its first line names. */
public final class Starter {
    public static final String SCHEMA = "hustings.schema.json";

    private Starter() {}

    /** The JSON Schema of scenarios and system files. */
    public static String schema() {
        return resource(SCHEMA);
    }

    /**
     * Writes a scenario, and the schema beside it unless one is there. It overwrites nothing.
     *
     * @param bundled a bundled system's name; null for the user's own server
     */
    public static void write(Path file, @Nullable String bundled) {
        if (bundled != null && !Bundles.systems().contains(bundled)) {
            throw new Place("hustings", 0).unknown("system", bundled, Bundles.systems());
        }
        String system = bundled == null
                ? resource("starter-system.yaml")
                : "# `hustings system " + bundled + "` prints this system's file.\nsystem: " + bundled + "\n";
        String text = "# yaml-language-server: $schema=" + SCHEMA + "\n" + system + "\n" + resource("starter-run.yaml");
        try {
            Path dir = file.toAbsolutePath().resolveSibling("");
            if (!Files.isDirectory(dir)) {
                Files.createDirectories(dir);
            }
            Files.writeString(file, text, StandardOpenOption.CREATE_NEW);
            if (!Files.exists(dir.resolve(SCHEMA))) {
                Files.writeString(dir.resolve(SCHEMA), schema(), StandardOpenOption.CREATE_NEW);
            }
        } catch (FileAlreadyExistsException e) {
            throw new ScenarioException(e.getFile() + " exists, and is never overwritten; name another file", e);
        } catch (IOException e) {
            throw new ScenarioException("cannot write " + file + ": " + e, e);
        }
    }

    private static String resource(String name) {
        try (InputStream in = Objects.requireNonNull(Starter.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
