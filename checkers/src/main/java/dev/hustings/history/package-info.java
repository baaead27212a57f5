/** What happened in a run: a header, and events on the harness's monotonic clock. Checks read nothing else. */
@NullMarked
package dev.hustings.history;

import org.jspecify.annotations.NullMarked;
