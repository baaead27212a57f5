/** Checks: a history in, verdicts with their evidence out. Nothing here touches a cluster or a file. */
@NullMarked
package dev.hustings.checkers;

import org.jspecify.annotations.NullMarked;
