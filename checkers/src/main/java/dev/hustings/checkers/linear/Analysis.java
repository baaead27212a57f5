package dev.hustings.checkers.linear;

import dev.hustings.checkers.CheckResult;
import java.util.List;

/**
 * A verdict, with its proof if it is valid.
 *
 * @param order the invocations, as indexes into the history's events, of the operations that took effect, in an order
 *     that the model and real time allow; empty unless the history is linearizable
 */
public record Analysis(CheckResult result, List<Integer> order) {}
