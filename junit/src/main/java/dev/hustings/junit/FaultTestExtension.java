package dev.hustings.junit;

import java.lang.reflect.Method;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.Extension;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContextProvider;
import org.junit.platform.commons.support.AnnotationSupport;

/** Invokes a {@link FaultTest} once a seed. */
final class FaultTestExtension implements TestTemplateInvocationContextProvider {

    @Override
    public boolean supportsTestTemplate(ExtensionContext context) {
        return annotation(context).isPresent();
    }

    private static Optional<FaultTest> annotation(ExtensionContext context) {
        return AnnotationSupport.findAnnotation(context.getTestMethod(), FaultTest.class);
    }

    @Override
    public Stream<TestTemplateInvocationContext> provideTestTemplateInvocationContexts(ExtensionContext context) {
        FaultTest test = annotation(context).orElseThrow();
        var settings = new Settings(context);
        long first = settings.firstSeed();
        return IntStream.range(0, settings.seeds(test.seeds())).mapToObj(i -> new Seed(first + i, test.expect()));
    }

    /** One invocation. */
    private static final class Seed implements TestTemplateInvocationContext, ParameterResolver, InvocationInterceptor {
        private final long seed;
        private final String expected;
        private @Nullable Hustings hustings;

        Seed(long seed, String expected) {
            this.seed = seed;
            this.expected = expected;
        }

        @Override
        public String getDisplayName(int invocationIndex) {
            return "seed " + seed;
        }

        @Override
        public List<Extension> getAdditionalExtensions() {
            return List.of(this);
        }

        @Override
        public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
            return parameter.getParameter().getType() == Hustings.class
                    && context.getTestMethod().isPresent();
        }

        @Override
        public Hustings resolveParameter(ParameterContext parameter, ExtensionContext context) {
            if (hustings == null) {
                hustings = new Hustings(new Judge(new Settings(context), expected), seed);
            }
            return hustings;
        }

        @Override
        public void interceptTestTemplateMethod(
                Invocation<@Nullable Void> invocation,
                ReflectiveInvocationContext<Method> method,
                ExtensionContext context)
                throws Throwable {
            invocation.proceed();
            if (hustings == null || !hustings.used()) {
                throw new AssertionError(
                        "This @FaultTest ran nothing. Give it a Hustings parameter, and call its run or hunt.");
            }
        }
    }
}
