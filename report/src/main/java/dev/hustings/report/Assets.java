package dev.hustings.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** The files that pages are made of. Each is inlined, so that a page is one file. */
final class Assets {
    private static final String D3 = "/META-INF/resources/webjars/d3/7.9.0/";

    private Assets() {}

    static String text(String name) throws IOException {
        try (InputStream in = Assets.class.getResourceAsStream(name)) {
            if (in == null) {
                throw new IOException(name + " is missing from the class path");
            }
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    /** D3 with its licence, then the page's modules, which must be listed after those that they import. */
    static String scripts(String... modules) throws IOException {
        StringBuilder html = new StringBuilder("<script>\n/*\n" + text(D3 + "LICENSE") + "*/\n");
        html.append(text(D3 + "dist/d3.min.js")).append("</script>\n<script type=\"module\">\n");
        // A page that is one file has nothing to import from, so its modules become one.
        for (String module : modules) {
            String source = "\n" + text("web/" + module);
            html.append(source.replace("\nexport ", "\n").replaceAll("\nimport [^;]*;", ""));
        }
        return html.append("</script>\n").toString();
    }

    /** Refuses to replace any file but a page that began with this policy, which tells a run's page from an index. */
    static void checkReplaceable(Path file, String scriptPolicy) throws IOException {
        if (Files.isRegularFile(file) && Files.size(file) > 0) {
            try (InputStream in = Files.newInputStream(file)) {
                if (!new String(in.readNBytes(400), UTF_8).contains(policy(scriptPolicy))) {
                    throw new IOException(
                            file + " exists and is something else, so it is not replaced; name another file");
                }
            }
        }
    }

    private static String policy(String scriptPolicy) {
        return "content=\"default-src 'none'; style-src 'unsafe-inline'; script-src " + scriptPolicy + "\"";
    }

    /** Everything before a page's content. Its policy lets the browser fetch nothing. */
    static String head(String title, String scriptPolicy, String... styles) throws IOException {
        StringBuilder head = new StringBuilder("""
                <!doctype html>
                <html lang="en">
                <meta charset="utf-8">
                <meta name="viewport" content="width=device-width, initial-scale=1">
                """);
        head.append("<meta http-equiv=\"Content-Security-Policy\" " + policy(scriptPolicy) + ">\n");
        head.append("<title>" + Text.forMarkup(title) + "</title>\n<style>\n");
        for (String style : styles) {
            head.append(text("web/" + style));
        }
        return head.append("</style>\n").toString();
    }
}
