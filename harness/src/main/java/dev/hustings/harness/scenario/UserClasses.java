package dev.hustings.harness.scenario;

import dev.hustings.harness.text.Template;
import dev.hustings.harness.text.Tree;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the classes that a scenario names: on the nearest {@code classpath} that it gives, or else on this JVM's. */
final class UserClasses {
    /** A hunt reads its scenario again and again, and a library should load once. */
    private static final Map<List<Object>, ClassLoader> LOADERS = new ConcurrentHashMap<>();

    private final ClassLoader parent;
    private final Path scenarioDir;
    private final List<Path> entries;
    private final AtomicBoolean borrowed;

    UserClasses(Path scenarioDir) {
        this(Thread.currentThread().getContextClassLoader(), scenarioDir, List.of(), new AtomicBoolean());
    }

    private UserClasses(ClassLoader parent, Path scenarioDir, List<Path> entries, AtomicBoolean borrowed) {
        this.parent = parent;
        this.scenarioDir = scenarioDir;
        this.entries = entries;
        this.borrowed = borrowed;
    }

    /** The classes for what is under this map: those of its {@code classpath}, if it has one. */
    UserClasses within(Tree map) {
        return map.get("classpath", given -> new UserClasses(parent, scenarioDir, entries(map), borrowed), this);
    }

    /** Whether a class came from this JVM's own class path, which another JVM must then be told. */
    boolean borrowed() {
        return borrowed.get();
    }

    /** This JVM's class path. A build tool may keep it in a class loader, or partly on the module path. */
    List<Path> own() {
        List<Path> own = new ArrayList<>();
        for (ClassLoader loader = parent; loader != null; loader = loader.getParent()) {
            if (loader instanceof URLClassLoader urls) {
                Arrays.stream(urls.getURLs())
                        .filter(url -> url.getProtocol().equals("file"))
                        .forEach(url -> own.add(path(url)));
            }
        }
        Stream.of("java.class.path", "jdk.module.path")
                .flatMap(property -> split(System.getProperty(property, "")))
                .filter(entry -> !entry.isEmpty())
                .forEach(entry -> own.add(Path.of(entry)));
        return own.stream()
                .map(entry -> entry.toAbsolutePath().normalize())
                .distinct()
                .toList();
    }

    /** The arguments of {@code java} that run this class. */
    List<String> main(Tree name) {
        Class<?> found = load(name, Object.class);
        try {
            if (Stream.concat(Arrays.stream(found.getDeclaredMethods()), Arrays.stream(found.getMethods()))
                    .noneMatch(method -> method.getName().equals("main"))) {
                throw name.error(name.text()
                        + " has no main method; give it 'public static void main(String[] args)', or name the class"
                        + " that has one");
            }
        } catch (LinkageError e) {
            throw unloadable(name, e);
        }
        List<Path> path = entries.isEmpty() ? own() : entries;
        return List.of(
                "-cp", path.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator)), name.text());
    }

    /** The name, once its class is known to be one that {@link #maker} can make. */
    String verified(Tree name, Class<?> type) {
        constructor(name, type);
        return name.text();
    }

    /** Makes instances by the constructor without arguments. */
    <T> Supplier<T> maker(Tree name, Class<T> type) {
        Constructor<? extends T> constructor = constructor(name, type);
        return () -> {
            try {
                return constructor.newInstance();
            } catch (ReflectiveOperationException | LinkageError e) {
                throw name.error("cannot make a " + name.text() + ": " + (e.getCause() != null ? e.getCause() : e));
            }
        };
    }

    <T> Constructor<? extends T> constructor(Tree name, Class<T> type, Class<?>... parameters) {
        try {
            Constructor<? extends T> constructor = load(name, type).getDeclaredConstructor(parameters);
            constructor.setAccessible(true);
            return constructor;
        } catch (LinkageError e) {
            throw unloadable(name, e);
        } catch (NoSuchMethodException e) {
            throw name.error(name.text() + " needs a constructor that takes ("
                    + Arrays.stream(parameters).map(Class::getSimpleName).collect(Collectors.joining(", "))
                    + "), and must be static if it is nested");
        }
    }

    private <T> Class<? extends T> load(Tree name, Class<T> type) {
        try {
            Class<?> found = Class.forName(name.text(), false, loader());
            if (!type.isAssignableFrom(found)) {
                throw name.error(name.text() + " does not implement " + type.getName());
            }
            return found.asSubclass(type);
        } catch (ClassNotFoundException | LinkageError e) {
            throw unloadable(name, e);
        }
    }

    private static RuntimeException unloadable(Tree name, Throwable cause) {
        return name.error("cannot load " + name.text() + " (" + cause
                + "); build it, and list its folder and jars under 'classpath'");
    }

    private ClassLoader loader() {
        if (entries.isEmpty()) {
            borrowed.set(true);
            return parent;
        }
        return LOADERS.computeIfAbsent(
                List.of(parent, entries),
                key -> new URLClassLoader(entries.stream().map(UserClasses::url).toArray(URL[]::new), parent));
    }

    /** An entry may use the {@code vars} beside it, such as a version. */
    private List<Path> entries(Tree holder) {
        Map<String, String> values = new HashMap<>(Map.of("scenario.dir", scenarioDir.toString()));
        holder.find("vars").ifPresent(vars -> vars.map().forEach((name, value) -> values.put(name, value.rawText())));
        return ClassPaths.resolve(
                holder.get("classpath").list().stream()
                        .map(item -> new Template(Template.of(item).fill(values), item.place()))
                        .toList(),
                scenarioDir);
    }

    private static Stream<String> split(String classPath) {
        return Arrays.stream(classPath.split(File.pathSeparator, -1));
    }

    private static URL url(Path path) {
        try {
            return path.toUri().toURL();
        } catch (IOException e) {
            throw new IllegalArgumentException(e);
        }
    }

    private static Path path(URL url) {
        try {
            return Path.of(url.toURI());
        } catch (URISyntaxException e) {
            throw new IllegalArgumentException(e);
        }
    }
}
