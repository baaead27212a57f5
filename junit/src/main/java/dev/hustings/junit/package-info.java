/**
 * Fault tests in JUnit Jupiter: {@link dev.hustings.junit.FaultTest} for seeded runs, and {@link
 * dev.hustings.junit.ClusterTest} for a cluster that the test breaks by hand.
 */
@NullMarked
package dev.hustings.junit;

import org.jspecify.annotations.NullMarked;
