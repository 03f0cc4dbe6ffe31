package dev.assay.property.internal;

/** The shapes of the lambdas that a user gives, any of which may throw. */
public final class ThrowingFunctions {
    private ThrowingFunctions() {}

    public interface Body<A> {
        void test(A value) throws Throwable;
    }

    public interface Body2<A, B> {
        void test(A first, B second) throws Throwable;
    }

    public interface Body3<A, B, C> {
        void test(A first, B second, C third) throws Throwable;
    }

    public interface Call<A, R> {
        R apply(A value) throws Throwable;
    }

    public interface Call2<A, B, R> {
        R apply(A first, B second) throws Throwable;
    }
}
