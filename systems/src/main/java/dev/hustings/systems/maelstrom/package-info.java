/**
 * Runs a node that was written for Maelstrom. The bridge is a program of its own inside the sandbox, and uses nothing of
 * the harness; the client talks to it from outside.
 */
@NullMarked
package dev.hustings.systems.maelstrom;

import org.jspecify.annotations.NullMarked;
