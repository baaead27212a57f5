/** What a run keeps as it goes: its history, and its nodes' logs. */
@NullMarked
package dev.hustings.harness.record;

import org.jspecify.annotations.NullMarked;
