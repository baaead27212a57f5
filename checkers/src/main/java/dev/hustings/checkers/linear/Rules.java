package dev.hustings.checkers.linear;

import dev.hustings.checkers.Phrases;
import dev.hustings.history.History;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a {@link Checker} holds operations to: a model by name, or a user's own. */
interface Rules {
    String LINEARIZABILITY = "linearizability";

    /** Searches that must all be valid for the keys to be. Operations that do not suit the model are refused here. */
    List<Search> searches(History history, List<Calls> keys, @Nullable Object initial);

    /** Refuses a starting state that does not suit the model. */
    void checkInitial(@Nullable Object initial);

    default String checkName() {
        return LINEARIZABILITY;
    }

    default String whenValid(int operations) {
        return Phrases.count(operations, "operation") + (operations == 1 ? " is" : " are") + " linearizable";
    }

    /** A user's own model. */
    record Custom<S, O>(Model<S, O> model) implements Rules {
        @Override
        public List<Search> searches(History history, List<Calls> keys, @Nullable Object initial) {
            List<Search> searches = new ArrayList<>();
            for (Calls calls : keys) {
                searches.add(new ModelSearch<>(calls, model));
            }
            return searches;
        }

        @Override
        public void checkInitial(@Nullable Object initial) {
            throw new IllegalArgumentException("a Model gives its own initial state");
        }
    }
}
