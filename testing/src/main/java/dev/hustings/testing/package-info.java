/** What the other modules' tests share. */
@NullMarked
package dev.hustings.testing;

import org.jspecify.annotations.NullMarked;
