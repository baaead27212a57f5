/** Stable storage in two append-only, checksummed files. */
@NullMarked
package dev.hustings.node.disk;

import org.jspecify.annotations.NullMarked;
