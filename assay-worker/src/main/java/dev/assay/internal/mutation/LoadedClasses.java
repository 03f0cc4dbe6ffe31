package dev.assay.internal.mutation;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Rewrites classes of a running JVM, both those that it has loaded and those that it loads later, and restores them. */
public final class LoadedClasses implements AutoCloseable {
    /** Says which classes may be rewritten at all. It is never asked about one of the JDK's. */
    public interface Filter {
        boolean accepts(String className, ClassLoader loader, @Nullable ProtectionDomain domain);
    }

    private record Change(Predicate<String> classes, BiFunction<String, byte[], byte[]> rewrite) {}

    private static final Change NONE = new Change(name -> false, (name, bytes) -> bytes);

    private final Instrumentation instrumentation;
    private final Filter filter;
    private final ClassFileTransformer transformer = new Transformer();
    private volatile Change change = NONE;

    public LoadedClasses(Instrumentation instrumentation, Filter filter) {
        this.instrumentation = instrumentation;
        this.filter = filter;
        instrumentation.addTransformer(transformer, true);
    }

    /** The loaded classes that the filter accepts. */
    public List<Class<?>> all() {
        return Stream.<Class<?>>of(instrumentation.getAllLoadedClasses())
                .filter(type -> instrumentation.isModifiableClass(type)
                        && accepts(type.getName(), type.getClassLoader(), type.getProtectionDomain()))
                .toList();
    }

    /**
     * Takes the place of any earlier change. A method that is running goes on as it was until it returns.
     *
     * @return whether the JVM took every class
     */
    public boolean rewrite(Predicate<String> classes, BiFunction<String, byte[], byte[]> rewrite) {
        Predicate<String> earlier = change.classes();
        change = new Change(classes, rewrite);
        return refresh(earlier.or(classes));
    }

    @SuppressWarnings("ReferenceEquality") // There is one NONE.
    public void restore() {
        if (change != NONE) {
            rewrite(NONE.classes(), NONE.rewrite());
        }
    }

    @Override
    public void close() {
        restore();
        instrumentation.removeTransformer(transformer);
    }

    /** Has these classes rewritten once more. */
    boolean refresh(Predicate<String> classes) {
        return retransform(
                all().stream().filter(type -> classes.test(type.getName())).toList(), instrumentation);
    }

    /** Says whether the JVM took every class. */
    static boolean retransform(List<Class<?>> classes, Instrumentation instrumentation) {
        ClassFileTransformer last = new RetransformRepairs();
        instrumentation.addTransformer(last, true);
        try {
            return inBatches(classes, instrumentation);
        } finally {
            instrumentation.removeTransformer(last);
        }
    }

    /** A class that does not link, or that the JVM cannot write out as it read it, fails its whole batch. */
    private static boolean inBatches(List<Class<?>> classes, Instrumentation instrumentation) {
        try {
            instrumentation.retransformClasses(classes.toArray(Class<?>[]::new));
            return true;
        } catch (UnmodifiableClassException | UnsupportedOperationException | LinkageError | InternalError e) {
            if (classes.size() > 1) {
                inBatches(classes.subList(0, classes.size() / 2), instrumentation);
                inBatches(classes.subList(classes.size() / 2, classes.size()), instrumentation);
            }
            return false;
        }
    }

    private boolean accepts(String className, @Nullable ClassLoader loader, @Nullable ProtectionDomain domain) {
        return loader != null
                && !loader.equals(ClassLoader.getPlatformClassLoader())
                && filter.accepts(className, loader, domain);
    }

    private final class Transformer implements ClassFileTransformer {
        @Override
        public byte @Nullable [] transform(
                @Nullable ClassLoader loader,
                @Nullable String internalName,
                @Nullable Class<?> redefined,
                @Nullable ProtectionDomain domain,
                byte[] bytes) {
            Change current = change;
            if (loader == null || internalName == null) {
                return null;
            }
            String name = internalName.replace('/', '.');
            return current.classes().test(name) && accepts(name, loader, domain)
                    ? current.rewrite().apply(name, bytes)
                    : null;
        }
    }
}
