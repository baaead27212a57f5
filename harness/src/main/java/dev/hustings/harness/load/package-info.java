/** The clients of a run: the workload's, the probe that judges progress, and those that a script places. */
@NullMarked
package dev.hustings.harness.load;

import org.jspecify.annotations.NullMarked;
