package dev.assay.mutation.internal.jvm;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Which of a module's tests to run against a mutant, with the likeliest catch for its cost first. It learns from each catch. */
final class TestOrder {
    private static final double SAME_METHOD = 30;
    private static final double SAME_CLASS = 1;
    private static final double SAME_NAME = 3;

    private final List<SurveyedTest> tests;
    private final Consumer<SurveyedTest> onDrop;
    private final BitSet dropped = new BitSet();
    /** For a method or a class, how many of its mutants each test has caught. */
    private final Map<String, Map<Integer, Integer>> catches = new HashMap<>();

    TestOrder(List<SurveyedTest> tests, Consumer<SurveyedTest> onDrop) {
        this.tests = tests;
        this.onDrop = onDrop;
    }

    SurveyedTest get(int test) {
        return tests.get(test);
    }

    synchronized List<Integer> choose(JvmMutant mutant, Predicate<SurveyedTest> wanted) {
        Map<Integer, Integer> inMethod = catches.getOrDefault(mutant.method(), Map.of());
        Map<Integer, Integer> inClass = catches.getOrDefault(mutant.mutant().className(), Map.of());
        String simpleName = mutant.mutant().className().replaceAll(".*\\.|\\$.*", "");
        Map<Integer, Double> costs = new HashMap<>();
        for (int index = dropped.nextClearBit(0); index < tests.size(); index = dropped.nextClearBit(index + 1)) {
            SurveyedTest test = tests.get(index);
            if (wanted.test(test)) {
                double odds = 1
                        + SAME_METHOD * inMethod.getOrDefault(index, 0)
                        + SAME_CLASS * inClass.getOrDefault(index, 0)
                        + (test.className().contains(simpleName) ? SAME_NAME : 0);
                // Those that need an untouched JVM go first, in their own order.
                costs.put(
                        index,
                        test.repeatable() || test.reached().isEmpty() ? test.nanos() / odds : index - tests.size());
            }
        }
        return costs.entrySet().stream()
                .sorted(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .toList();
    }

    /** The tests that reach any of these mutants, in their own order. */
    synchronized List<Integer> reaching(List<Integer> mutants) {
        return IntStream.range(0, tests.size())
                .filter(test -> !dropped.get(test)
                        && mutants.stream().anyMatch(tests.get(test).reached()::get))
                .boxed()
                .toList();
    }

    synchronized void caught(JvmMutant mutant, int test) {
        for (String place : List.of(mutant.method(), mutant.mutant().className())) {
            catches.computeIfAbsent(place, key -> new HashMap<>()).merge(test, 1, Integer::sum);
        }
    }

    /** The tests that have caught a mutant. If there is none, those that reach one. */
    synchronized List<Integer> catchers() {
        return IntStream.range(0, tests.size())
                .filter(test -> !dropped.get(test)
                        && tests.get(test).repeatable()
                        && (catches.isEmpty()
                                ? !tests.get(test).reached().isEmpty()
                                : catches.values().stream().anyMatch(each -> each.containsKey(test))))
                .boxed()
                .toList();
    }

    /** For a test that has failed with no mutant after all. */
    synchronized void drop(int test) {
        dropped.set(test);
        onDrop.accept(tests.get(test));
    }
}
