/** How the harness talks to a system: the interfaces that a client and a workload implement, and an HTTP client. */
@NullMarked
package dev.hustings.harness.client;

import org.jspecify.annotations.NullMarked;
