package dev.hustings.containers;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.dockerjava.api.DockerClient;
import com.github.dockerjava.api.command.InspectImageResponse;
import com.github.dockerjava.api.exception.NotFoundException;
import dev.hustings.sandbox.Cache;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.utility.DockerImageName;
import org.testcontainers.utility.ImageNameSubstitutor;

/** An image that Docker has, and the variables that it sets. */
record Image(String name, String id, Map<String, String> environment) {
    private static final String DEFAULT_PATH = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin";

    /** Pulls the image unless Docker has it. */
    static Image named(String name) {
        return find(name).orElseGet(() -> pull(name));
    }

    static Optional<Image> find(String name) {
        return Engine.ask("look for the image " + name, docker -> {
            try {
                return Optional.of(inspect(docker, name));
            } catch (NotFoundException e) {
                return Optional.empty();
            }
        });
    }

    private static Image pull(String name) {
        String remedy = "Check its name, and run `docker login` if it is private, or build it.";
        return Engine.ask("pull the image " + name, Engine.TRANSFER, remedy, docker -> {
            DockerImageName source = ImageNameSubstitutor.instance().apply(DockerImageName.parse(name));
            source.assertValid();
            if (find(source.asCanonicalNameString()).isEmpty()) {
                System.err.println("hustings: pulling the image " + source + ", once");
                // Testcontainers' own pull would retry for two minutes where no registry can be reached.
                docker.pullImageCmd(source.getUnversionedPart())
                        .withTag(source.getVersionPart())
                        .start()
                        .awaitCompletion();
            }
            return inspect(docker, source.asCanonicalNameString());
        });
    }

    private static Image inspect(DockerClient docker, String name) {
        InspectImageResponse image = docker.inspectImageCmd(name).exec();
        Map<String, String> environment = new HashMap<>(Map.of("PATH", DEFAULT_PATH, "HOME", "/root"));
        if (image.getConfig() != null && image.getConfig().getEnv() != null) {
            for (String variable : image.getConfig().getEnv()) {
                String[] parts = variable.split("=", 2);
                environment.put(parts[0], parts.length == 2 ? parts[1] : "");
            }
        }
        return new Image(name, String.valueOf(image.getId()), Map.copyOf(environment));
    }

    /** The image's files, in the cache. */
    Path unpack() {
        return Engine.ask(
                "export the image " + name,
                Engine.TRANSFER,
                "",
                docker -> Cache.entry("image", id.getBytes(UTF_8), folder -> export(docker, folder)));
    }

    private void export(DockerClient docker, Path folder) throws IOException {
        String container = docker.createContainerCmd(id)
                .withEntrypoint("never-started")
                .withLabels(DockerClientFactory.DEFAULT_LABELS)
                .exec()
                .getId();
        Path archive = folder.resolveSibling("image.tar");
        try (InputStream files = docker.exportContainerCmd(container).exec()) {
            Files.deleteIfExists(archive);
            Files.copy(files, archive);
            Files.createDirectory(folder);
            run(
                    "tar",
                    "-xf",
                    archive.toString(),
                    "-C",
                    folder.toString(),
                    "--no-same-owner",
                    "--anchored",
                    "--exclude=dev/*");
        } finally {
            Files.deleteIfExists(archive);
            docker.removeContainerCmd(container).withRemoveVolumes(true).exec();
        }
        // Or the cache could not remove what is in a read-only folder.
        run("chmod", "-R", "u+rwX,ug-s", folder.toString());
    }

    private static void run(String... words) throws IOException {
        Process process = new ProcessBuilder(words).redirectErrorStream(true).start();
        String said = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.onExit().join().exitValue() != 0) {
            throw new IOException(said.lines().findFirst().orElse(words[0] + " failed"));
        }
    }
}
