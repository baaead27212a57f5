/** Scenarios: what to start, what to do to it and what to demand, read from a file or built in Java. */
@NullMarked
package dev.hustings.harness.scenario;

import org.jspecify.annotations.NullMarked;
