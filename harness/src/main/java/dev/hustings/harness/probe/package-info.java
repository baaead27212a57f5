/** Starts a scenario without faults, and says what is wrong with the way it describes its system. */
@NullMarked
package dev.hustings.harness.probe;

import org.jspecify.annotations.NullMarked;
