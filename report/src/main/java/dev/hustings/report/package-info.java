/** A run's folder in; a page for people and files for CI servers out. */
@NullMarked
package dev.hustings.report;

import org.jspecify.annotations.NullMarked;
