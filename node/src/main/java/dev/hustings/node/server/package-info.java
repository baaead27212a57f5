/** Runs the core on one Netty event loop: UDP to its peers, HTTP to its clients, and a timer. */
@NullMarked
package dev.hustings.node.server;

import org.jspecify.annotations.NullMarked;
