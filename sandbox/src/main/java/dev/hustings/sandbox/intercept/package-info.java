/** Skewed clocks and disks that lose power, for programs that know nothing of either. */
@NullMarked
package dev.hustings.sandbox.intercept;

import org.jspecify.annotations.NullMarked;
