/** Raft itself, with no I/O and no threads. Start at {@link Raft}. Section numbers are those of Ongaro and Ousterhout, "In Search of an Understandable Consensus Algorithm" (extended version); "thesis" is Ongaro, "Consensus: Bridging Theory and Practice". */
@NullMarked
package dev.hustings.node.raft;

import org.jspecify.annotations.NullMarked;
