/** What a random run does next. A strategy writes short scripts, in the language that users write. */
@NullMarked
package dev.hustings.nemesis.strategy;

import org.jspecify.annotations.NullMarked;
