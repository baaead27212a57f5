package dev.hustings.junit;

import dev.hustings.checkers.Verdict;
import dev.hustings.harness.Run;
import dev.hustings.harness.record.Stopped;
import dev.hustings.harness.scenario.Scenario;
import dev.hustings.history.Event.Mark.Turn;
import dev.hustings.report.RunResult;
import java.lang.reflect.Method;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.BeforeTestExecutionCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.platform.commons.support.AnnotationSupport;
import org.opentest4j.TestAbortedException;

/** Starts a {@link ClusterTest}'s cluster, and judges it when the test returns. */
final class ClusterTestExtension implements BeforeTestExecutionCallback, ParameterResolver, InvocationInterceptor {
    private static final ExtensionContext.Namespace NAMESPACE =
            ExtensionContext.Namespace.create(ClusterTestExtension.class);

    /** JUnit's store closes it, however the test ends. */
    private record Open(Run run, Cluster cluster, Judge judge) implements AutoCloseable {
        @Override
        public void close() {
            run.interrupt("the test is over");
            run.close();
        }
    }

    /** After the user's {@code @BeforeEach} methods, which may prepare the scenario or skip the test. */
    @Override
    public void beforeTestExecution(ExtensionContext context) {
        open(context);
    }

    private static Open start(ExtensionContext context) {
        ClusterTest test = AnnotationSupport.findAnnotation(context.getTestMethod(), ClusterTest.class)
                .orElseThrow();
        var settings = new Settings(context);
        Scenario scenario = settings.apply(Scenarios.of(test, context));
        Run run = Run.open(scenario, settings.newRun(settings.firstSeed()), true);
        var open = new Open(run, new Cluster(scenario, run), new Judge(settings, test.expect()));
        context.getStore(NAMESPACE).put(Open.class, open);
        run.start();
        return open;
    }

    private static Open open(ExtensionContext context) {
        Open open = context.getStore(NAMESPACE).get(Open.class, Open.class);
        return open != null ? open : start(context);
    }

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        return parameter.getParameter().getType() == Cluster.class
                && context.getTestMethod().isPresent();
    }

    @Override
    public Cluster resolveParameter(ParameterContext parameter, ExtensionContext context) {
        return open(context).cluster();
    }

    @Override
    public void interceptTestMethod(
            Invocation<@Nullable Void> invocation, ReflectiveInvocationContext<Method> method, ExtensionContext context)
            throws Throwable {
        Throwable thrown = null;
        try {
            invocation.proceed();
        } catch (TestAbortedException e) {
            throw e;
        } catch (Exception | AssertionError e) {
            thrown = e;
        }
        Open open = open(context);
        RunResult result = finish(open.run(), thrown);
        open.judge().publish(open.run().folder().report());
        Optional<String> objection = open.judge().objection(result, open.run().folder(), result.seed());
        // A wait in vain is no failure of its own where the check that the test expects to fail explains it.
        if (thrown == null || thrown.getCause() instanceof Stopped) {
            if (objection.isPresent()) {
                throw new AssertionError(objection.get(), thrown);
            }
        } else if (result.verdict() == Verdict.INVALID && objection.isPresent()) {
            throw new AssertionError(objection.get() + "\nThe test itself failed too: " + thrown, thrown);
        } else {
            // The test's own failure keeps its type, for the IDE's sake.
            thrown.addSuppressed(
                    new Whereabouts(open.judge().whereabouts(open.run().folder().report(), result.seed())));
            throw thrown;
        }
    }

    private static RunResult finish(Run run, @Nullable Throwable thrown) {
        // An interrupted thread cannot write files.
        if (Thread.interrupted() || thrown instanceof InterruptedException) {
            run.interrupt("the test was interrupted");
        } else if (thrown != null && run.cluster().recorder().stopped().isEmpty()) {
            String why = thrown.getCause() instanceof Stopped ? thrown.getMessage() : "the test failed: " + thrown;
            run.cluster().recorder().mark(Turn.GAVE_UP, String.valueOf(why));
        }
        run.notePause();
        return run.finish();
    }

    /** Says where the run of a failed test is. */
    private static final class Whereabouts extends Exception {
        private static final long serialVersionUID = 1;

        Whereabouts(String lines) {
            super("\n" + lines, null, false, false);
        }
    }
}
