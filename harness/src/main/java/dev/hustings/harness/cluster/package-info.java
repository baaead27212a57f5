/** The live cluster: its processes, what they say of themselves, and the faults in force on them. */
@NullMarked
package dev.hustings.harness.cluster;

import org.jspecify.annotations.NullMarked;
