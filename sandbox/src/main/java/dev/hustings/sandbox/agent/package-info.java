/** The process that holds a sandbox's namespaces and runs its nodes. When it ends, the kernel removes them all. */
@NullMarked
package dev.hustings.sandbox.agent;

import org.jspecify.annotations.NullMarked;
