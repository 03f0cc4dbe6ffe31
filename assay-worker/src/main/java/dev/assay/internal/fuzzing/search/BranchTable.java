package dev.assay.internal.fuzzing.search;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;

/** Gives each way through a branch the number of its probe, and knows where those are in the code. */
final class BranchTable {
    static final int CAPACITY = 1 << 21;

    /** A method with probes. Its lists are filled while its class is rewritten. */
    record Method(String className, String name, int entryProbe, List<String> constants, List<Branch> branches) {}

    /** A condition or a switch, whose ways have consecutive probes. */
    record Branch(int line, int firstProbe, int ways) {}

    /** The keys are sorted. There is a probe for each, and then one for the default. */
    @SuppressWarnings("ArrayRecordComponent") // Read on every switch, and never compared.
    record Switch(int[] keys, int[] probes) {
        int probeOf(int value) {
            int index = Arrays.binarySearch(keys, value);
            return probes[index < 0 ? keys.length : index];
        }
    }

    private final List<Method> methods = new ArrayList<>();
    private volatile Switch[] switches = new Switch[64];
    private int switchCount;
    private volatile int size;

    int size() {
        return size;
    }

    /** The first of some new probes. */
    synchronized int reserve(int count) {
        int first = Objects.checkFromIndexSize(size, count, CAPACITY);
        size = first + count;
        return first;
    }

    /** Gives its index. */
    synchronized int addMethod(String className, String name) {
        methods.add(new Method(className, name, reserve(1), new CopyOnWriteArrayList<>(), new ArrayList<>()));
        return methods.size() - 1;
    }

    synchronized Method methodAt(int index) {
        return methods.get(index);
    }

    /** The methods from this index on. */
    synchronized List<Method> methodsFrom(int index) {
        return List.copyOf(methods.subList(index, methods.size()));
    }

    /** Gives its index. */
    synchronized int addSwitch(Switch added) {
        Switch[] all = switchCount < switches.length ? switches : Arrays.copyOf(switches, 2 * switchCount);
        all[switchCount] = added;
        switches = all;
        return switchCount++;
    }

    Switch switchAt(int index) {
        return switches[index];
    }
}
