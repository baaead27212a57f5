package dev.hustings.harness.scenario;

import dev.hustings.harness.text.Template;
import dev.hustings.harness.text.Tree;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Loads the class that a scenario names by the keys {@code class} and {@code classpath}. */
final class UserClasses {
    /** A hunt reads its scenario again and again, and a library should load once. */
    private static final Map<List<Path>, ClassLoader> LOADERS = new ConcurrentHashMap<>();

    private UserClasses() {}

    static <T> Constructor<? extends T> constructor(
            Tree tree, Path scenarioDir, Class<T> type, Class<?>... parameters) {
        Tree name = tree.get("class");
        try {
            Class<?> found = Class.forName(name.text(), false, loader(tree, scenarioDir));
            if (!type.isAssignableFrom(found)) {
                throw name.error(name.text() + " does not implement " + type.getName());
            }
            Constructor<? extends T> constructor = found.asSubclass(type).getDeclaredConstructor(parameters);
            constructor.setAccessible(true);
            return constructor;
        } catch (ClassNotFoundException | LinkageError e) {
            throw name.error("cannot load " + name.text() + " (" + e
                    + "); build it, and list its folder and jars under 'classpath'");
        } catch (NoSuchMethodException e) {
            throw name.error(name.text() + " needs a constructor that takes ("
                    + Arrays.stream(parameters).map(Class::getSimpleName).collect(Collectors.joining(", "))
                    + "), and must be static if it is nested");
        }
    }

    private static ClassLoader loader(Tree tree, Path scenarioDir) {
        List<Path> entries = new ArrayList<>();
        for (Tree item : tree.get("classpath", Tree::list, List.<Tree>of())) {
            String text = Template.of(item).fill(Map.of("scenario.dir", scenarioDir.toString()));
            for (String entry : text.split(File.pathSeparator, -1)) {
                Path path = scenarioDir.resolve(entry);
                if (!path.endsWith("*")) {
                    entries.add(path);
                    continue;
                }
                try (Stream<Path> jars = Files.list(path.resolveSibling(""))) {
                    jars.filter(jar -> jar.toString().endsWith(".jar")).sorted().forEach(entries::add);
                } catch (IOException e) {
                    throw item.error("cannot list " + path + ": " + e);
                }
            }
        }
        ClassLoader parent = Thread.currentThread().getContextClassLoader();
        return entries.isEmpty()
                ? parent
                : LOADERS.computeIfAbsent(
                        entries,
                        paths -> new URLClassLoader(
                                paths.stream().map(UserClasses::url).toArray(URL[]::new), parent));
    }

    private static URL url(Path path) {
        try {
            return path.toUri().toURL();
        } catch (IOException e) {
            throw new IllegalArgumentException(e);
        }
    }
}
