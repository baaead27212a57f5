/** The nodes' network: its wiring, the switch that applies packet rules, and the relay that lets clients in. */
@NullMarked
package dev.hustings.sandbox.net;

import org.jspecify.annotations.NullMarked;
