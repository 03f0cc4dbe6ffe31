package dev.assay.internal.fuzzing.jvm;

import com.code_intelligence.jazzer.api.FuzzedDataProvider;
import com.code_intelligence.jazzer.driver.FuzzedDataProviderImpl;
import dev.assay.internal.text.ValueFormatter;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.Predicate;

/** A target that takes its values from one of Jazzer's {@code FuzzedDataProvider}s. */
public record DataProviderCode(Body body) implements FuzzTarget.Code {
    public interface Body {
        /** The provider is not given as its own type, which a test's JVM need not have. */
        void accept(Object provider) throws Throwable;
    }

    @Override
    public void run(byte[] input, Predicate<Throwable> allowed, IntConsumer reached) throws Throwable {
        try (FuzzedDataProviderImpl provider = FuzzedDataProviderImpl.withJavaData(input)) {
            body.accept(provider);
        }
    }

    @Override
    public FuzzTarget.Code showing(Consumer<String> values) {
        return new DataProviderCode(provider -> body.accept(Proxy.newProxyInstance(
                DataProviderCode.class.getClassLoader(),
                new Class<?>[] {FuzzedDataProvider.class},
                (proxy, method, arguments) -> {
                    Object value = call(provider, method, arguments);
                    if (method.getName().matches("(consume|pick).*")) {
                        values.accept(method.getName() + ": " + ValueFormatter.of(value));
                    }
                    return value;
                })));
    }

    private static Object call(Object provider, Method method, Object[] arguments) throws Throwable {
        try {
            return method.invoke(provider, arguments);
        } catch (InvocationTargetException e) {
            throw e.getTargetException();
        }
    }
}
