/** Docker, through Testcontainers: images as nodes' root file systems, and a container for the sandbox's agent. */
@NullMarked
package dev.hustings.containers;

import org.jspecify.annotations.NullMarked;
