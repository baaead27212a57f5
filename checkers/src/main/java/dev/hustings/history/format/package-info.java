/** Histories as files: our own history.jsonl, and the formats that Jepsen writes. */
@NullMarked
package dev.hustings.history.format;

import org.jspecify.annotations.NullMarked;
