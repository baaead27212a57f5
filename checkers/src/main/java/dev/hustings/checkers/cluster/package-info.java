/** The state of a cluster as its history tells it: who runs, who hears whom, who leads, and whether it is calm. */
@NullMarked
package dev.hustings.checkers.cluster;

import org.jspecify.annotations.NullMarked;
