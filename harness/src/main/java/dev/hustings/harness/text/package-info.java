/** The scenario language's raw material: YAML with the place of every value, durations, and templates. */
@NullMarked
package dev.hustings.harness.text;

import org.jspecify.annotations.NullMarked;
