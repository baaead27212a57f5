/** Nodes that each have an address, a process tree, a data folder and a clock, and the means to break them. */
@NullMarked
package dev.hustings.sandbox;

import org.jspecify.annotations.NullMarked;
