package dev.hustings.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;

/** The files that pages are made of. Each is inlined, so that a page is one file. */
final class Assets {
    private Assets() {}

    static String text(String name) throws IOException {
        try (InputStream in = Assets.class.getResourceAsStream(name)) {
            if (in == null) {
                throw new IOException(name + " is missing from the class path");
            }
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    /** Everything before a page's content. Its policy lets the browser fetch nothing. */
    static String head(String title, String scriptPolicy, String... styles) throws IOException {
        StringBuilder head = new StringBuilder("""
                <!doctype html>
                <html lang="en">
                <meta charset="utf-8">
                <meta name="viewport" content="width=device-width, initial-scale=1">
                """);
        head.append("<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
                + "style-src 'unsafe-inline'; script-src " + scriptPolicy + "\">\n");
        head.append("<title>" + Text.forMarkup(title) + "</title>\n<style>\n");
        for (String style : styles) {
            head.append(text("web/" + style));
        }
        return head.append("</style>\n").toString();
    }
}
