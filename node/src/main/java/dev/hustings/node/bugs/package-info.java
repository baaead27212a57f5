/** Mistakes that real implementations make, planted from outside the core so that a harness has something to find. */
@NullMarked
package dev.hustings.node.bugs;

import org.jspecify.annotations.NullMarked;
