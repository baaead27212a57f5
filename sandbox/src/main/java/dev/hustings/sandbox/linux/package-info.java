/** The system calls that Java lacks: namespaces, terminals, signals and raw sockets. Not for use outside this module. */
@NullMarked
package dev.hustings.sandbox.linux;

import org.jspecify.annotations.NullMarked;
