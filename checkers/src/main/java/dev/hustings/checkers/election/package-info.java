/** The checks of a run's elections. Each is fed one event at a time, so a live run and a recorded one are judged alike. */
@NullMarked
package dev.hustings.checkers.election;

import org.jspecify.annotations.NullMarked;
