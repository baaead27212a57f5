/** The bundled systems: their files, in the scenario language, and their clients. */
@NullMarked
package dev.hustings.systems;

import org.jspecify.annotations.NullMarked;
