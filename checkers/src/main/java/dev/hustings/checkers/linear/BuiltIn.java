package dev.hustings.checkers.linear;

import dev.hustings.checkers.Phrases;
import dev.hustings.history.History;
import dev.hustings.history.Names;
import dev.hustings.history.Values;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The models that have a name. */
enum BuiltIn implements Rules {
    REGISTER("read and write"),
    CAS_REGISTER("read, write and cas"),
    KV("get, put and append"),
    MUTEX("acquire and release"),
    MULTI_REGISTER("txn"),
    SET("add and read"),
    COUNTER("add and read");

    static final List<String> NAMES = names();

    private final String operations;

    BuiltIn(String operations) {
        this.operations = operations;
    }

    private static List<String> names() {
        List<String> names = new ArrayList<>();
        for (BuiltIn model : values()) {
            names.add(Names.of(model));
        }
        return List.copyOf(names);
    }

    static BuiltIn named(String name) {
        int index = NAMES.indexOf(name);
        if (index < 0) {
            throw new IllegalArgumentException(
                    "there is no model " + Values.brief(name) + "; the models are " + String.join(", ", NAMES));
        }
        return values()[index];
    }

    @Override
    public String checkName() {
        return this == SET || this == COUNTER ? Names.of(this) : LINEARIZABILITY;
    }

    @Override
    public String whenValid(int operations) {
        String count = Phrases.count(operations, "operation");
        if (this == SET) {
            return "No element was lost or invented in " + count;
        }
        return this == COUNTER
                ? "Every read is within its bounds in " + count
                : Rules.super.whenValid(operations) + " as a " + Names.of(this);
    }

    @Override
    public void checkInitial(@Nullable Object initial) {
        String expected = null;
        if (this == KV && !(initial instanceof String)) {
            expected = "a string";
        } else if (this == MUTEX && !RegisterSearch.FREE.equals(initial) && !RegisterSearch.HELD.equals(initial)) {
            expected = "free or held";
        } else if (this == SET && !(initial instanceof Collection)) {
            expected = "a list of elements";
        } else if (this == COUNTER && !(initial instanceof Long || initial instanceof Integer)) {
            expected = "an integer";
        }
        if (expected != null && initial != null) {
            throw new IllegalArgumentException(
                    "the model " + Names.of(this) + " starts with " + expected + ", not " + Values.brief(initial));
        }
    }

    @Override
    public List<Search> searches(History history, List<Calls> keys, @Nullable Object initial) {
        SetSearch.Stage stage = this == SET ? SetSearch.Stage.of(history) : null;
        List<Search> searches = new ArrayList<>();
        for (Calls calls : keys) {
            if (stage != null) {
                searches.add(new SetSearch(calls, initial instanceof Collection<?> all ? all : List.of(), stage));
            } else if (this == COUNTER) {
                searches.add(new CounterSearch(calls, initial instanceof Number start ? start.longValue() : 0));
            } else if (this == KV) {
                searches.add(new ModelSearch<>(calls, new KvModel(calls, initial instanceof String text ? text : "")));
            } else if (this == MULTI_REGISTER) {
                searches.addAll(new TxnModel(initial).searches(calls));
            } else {
                Object start = this == MUTEX && initial == null ? RegisterSearch.FREE : initial;
                searches.add(RegisterSearch.of(calls, this, start));
            }
        }
        return searches;
    }

    /** The reason for refusing an operation that this model does not have. */
    String lacks(String f) {
        return "the model " + Names.of(this) + " has no operation " + Values.brief(f) + "; it has " + operations;
    }
}
