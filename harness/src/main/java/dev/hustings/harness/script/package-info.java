/** Carries out a script's steps on a live cluster. */
@NullMarked
package dev.hustings.harness.script;

import org.jspecify.annotations.NullMarked;
