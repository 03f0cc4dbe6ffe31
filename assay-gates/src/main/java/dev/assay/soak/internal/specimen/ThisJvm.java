package dev.assay.soak.internal.specimen;

import com.sun.management.HotSpotDiagnosticMXBean;
import com.sun.management.UnixOperatingSystemMXBean;
import dev.assay.experiment.Inconclusive;
import dev.assay.internal.platform.ProcessFiles;
import dev.assay.soak.internal.cycle.Cycler;
import dev.assay.soak.internal.cycle.Halted;
import dev.assay.soak.internal.cycle.Span;
import dev.assay.soak.internal.cycle.Tally;
import dev.assay.soak.internal.cycle.Terms;
import dev.assay.soak.internal.cycle.Workload;
import dev.assay.soak.internal.heap.Histogram;
import dev.assay.soak.internal.trend.Kind;
import dev.assay.soak.internal.trend.Level;
import dev.assay.soak.internal.trend.Series;
import java.io.IOException;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import javax.management.JMException;
import javax.management.ObjectName;
import org.jspecify.annotations.Nullable;

/** The JVM that this code runs in, with the cycles on the calling thread. */
public final class ThisJvm implements Specimen {
    private final Cycler cycler;
    private final ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    private final List<BufferPoolMXBean> buffers = ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class);
    private final Unclosed unclosed = new Unclosed(ThisJvm::descriptors);
    private double leakPerCycle;
    private double leakOwed;
    private @Nullable Planted leak;

    public ThisJvm(Workload workload, Terms terms) throws InterruptedException {
        this.cycler = new Cycler(workload, terms);
    }

    /** From now on, the cycles retain this many objects each. */
    void plant(double objectsPerCycle) {
        leakPerCycle = objectsPerCycle;
    }

    @Override
    public Tally run(Span span) throws Halted, InterruptedException {
        return cycler.run(span, () -> {
            for (leakOwed += leakPerCycle; leakOwed >= 1; leakOwed--) {
                leak = new Planted(leak);
            }
        });
    }

    @Override
    public void settle() throws Halted, InterruptedException {
        cycler.settle();
    }

    @Override
    public List<Level> sample() throws InterruptedException {
        // The histogram collects once more, which takes what cleaners and finalizers have let go by then.
        unclosed.beforeCollection();
        System.gc();
        Level closedByCollection = unclosed.afterCollection();
        List<Level> levels = new ArrayList<>(Histogram.classes(diagnose("gcClassHistogram")));
        levels.addAll(Histogram.classLoaders(diagnose("vmClassloaderStats")));
        levels.addAll(cycler.gauges());
        levels.add(closedByCollection);
        levels.add(Series.of(Kind.THREADS).at(threads.getThreadCount()));
        levels.add(Series.of(Kind.DESCRIPTORS).at(descriptors()));
        levels.add(Series.of(Kind.DIRECT_MEMORY).at(directMemory()));
        levels.add(Series.of(Kind.PROCESSES).at(children().count()));
        return levels;
    }

    @Override
    public Footprint footprint() {
        Runtime runtime = Runtime.getRuntime();
        long heap = runtime.totalMemory() - runtime.freeMemory();
        return new Footprint(
                threads.getThreadCount(),
                descriptors(),
                children().count(),
                ManagementFactory.getClassLoadingMXBean().getLoadedClassCount(),
                heap + directMemory(),
                Math.min(Footprint.MEMORY_ALLOWANCE, (runtime.maxMemory() - heap) / 3));
    }

    @Override
    public List<String> inventory(Kind kind) {
        return switch (kind) {
            case THREADS ->
                Arrays.stream(threads.getThreadInfo(threads.getAllThreadIds()))
                        .filter(Objects::nonNull)
                        .map(ThreadInfo::getThreadName)
                        .toList();
            case DESCRIPTORS -> ProcessFiles.descriptors(ProcessHandle.current().pid());
            case PROCESSES -> children().map(WatchedService::commandOf).toList();
            default -> List.of();
        };
    }

    @Override
    public void dumpHeap(Path file) {
        try {
            ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class).dumpHeap(file.toString(), true);
        } catch (IOException e) {
            // The caller finds no file. The leak is reported all the same.
        }
    }

    @Override
    public void close() {
        cycler.close();
    }

    private long directMemory() {
        return buffers.stream().mapToLong(BufferPoolMXBean::getTotalCapacity).sum();
    }

    private static Stream<ProcessHandle> children() {
        return ProcessHandle.current().descendants();
    }

    /** Windows has no such count. */
    private static long descriptors() {
        return ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean unix
                ? unix.getOpenFileDescriptorCount()
                : 0;
    }

    private static String diagnose(String operation) {
        try {
            return (String) ManagementFactory.getPlatformMBeanServer()
                    .invoke(
                            new ObjectName("com.sun.management:type=DiagnosticCommand"),
                            operation,
                            new Object[] {new String[0]},
                            new String[] {String[].class.getName()});
        } catch (JMException e) {
            throw new Inconclusive("this JVM cannot list what is on its heap: " + e, "Run it on a HotSpot JVM.");
        }
    }
}
