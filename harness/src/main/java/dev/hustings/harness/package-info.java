/** Runs scenarios: one {@link dev.hustings.harness.Run}, a hunt of many, and the replay and shrinking of a failure. */
@NullMarked
package dev.hustings.harness;

import org.jspecify.annotations.NullMarked;
