/** Entries and messages as bytes, for the disk and the network. */
@NullMarked
package dev.hustings.node.codec;

import org.jspecify.annotations.NullMarked;
