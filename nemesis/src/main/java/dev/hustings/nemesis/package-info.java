/** What breaks and when: faults and scripts as data, and the shrinking of a script. Nothing here touches a cluster. */
@NullMarked
package dev.hustings.nemesis;

import org.jspecify.annotations.NullMarked;
