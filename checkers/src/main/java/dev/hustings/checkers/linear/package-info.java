/** Judges clients' operations: linearizability against a model, and the set and counter checks. */
@NullMarked
package dev.hustings.checkers.linear;

import org.jspecify.annotations.NullMarked;
