package dev.hustings.junit;

import dev.hustings.node.Main;

/** Stands in for a user's server, in tests and in the docs. */
public final class MyServer {
    private MyServer() {}

    public static void main(String[] args) throws Exception {
        Main.main(args);
    }
}
