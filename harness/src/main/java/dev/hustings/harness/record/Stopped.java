package dev.hustings.harness.record;

import dev.hustings.history.Event.Mark.Turn;
import org.jspecify.annotations.Nullable;

/** The run cannot go on, and whoever was waiting on it must unwind. */
public final class Stopped extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final @Nullable Turn turn;

    /** The turn is how the history marks it; null if a check has already failed, which needs no mark. */
    public Stopped(@Nullable Turn turn, String why) {
        super(why);
        this.turn = turn;
    }

    public static Stopped gaveUp(String why) {
        return new Stopped(Turn.GAVE_UP, why);
    }

    public @Nullable Turn turn() {
        return turn;
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }
}
