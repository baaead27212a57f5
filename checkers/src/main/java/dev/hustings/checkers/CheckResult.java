package dev.hustings.checkers;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One check's verdict.
 *
 * @param summary one sentence that stands alone, such as "n2 and n4 both led term 7, from 3.120 s and 3.184 s"
 * @param evidence where in the run to look, the most telling first
 */
public record CheckResult(
        String name,
        Verdict verdict,
        String summary,
        List<Evidence> evidence,
        @Nullable Counterexample counterexample) {

    public CheckResult(String name, Verdict verdict, String summary) {
        this(name, verdict, summary, List.of(), null);
    }
}
