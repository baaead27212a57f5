/** The command line of a Raft key-value server. The algorithm is in {@link dev.hustings.node.raft}. */
@NullMarked
package dev.hustings.node;

import org.jspecify.annotations.NullMarked;
