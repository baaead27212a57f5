/** What a sandbox's owner and its agent say to each other, over the agent's standard input and output. */
@NullMarked
package dev.hustings.sandbox.wire;

import org.jspecify.annotations.NullMarked;
