/** A whole cluster on one thread, in virtual time. The same seed and the same calls give the same run. */
@NullMarked
package dev.hustings.node.sim;

import org.jspecify.annotations.NullMarked;
