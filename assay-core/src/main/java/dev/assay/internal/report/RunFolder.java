package dev.assay.internal.report;

import dev.assay.internal.files.Folders;
import dev.assay.internal.result.Report;
import dev.assay.internal.result.Result;
import dev.assay.internal.result.RunHeader;
import dev.assay.internal.result.Verdict;
import dev.assay.internal.settings.TextFile;
import dev.assay.internal.settings.UsageException;
import dev.assay.internal.text.Hashes;
import dev.assay.internal.text.Json;
import dev.assay.internal.text.Text;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The record of a run. Each check has an entry from before it starts, which is void until its result replaces it, so a
 * crash leaves a void and not a gap. Several processes may write to one folder.
 */
public final class RunFolder {
    private static final String HEADER = "run.json";
    private static final List<String> CONTENTS = List.of(
            "checks", "logs", "findings", "corpus", "report.json", "junit.xml", "report.html", "summary.md", HEADER);

    /** An entry with no result is a check that was left out on purpose. */
    private record Entry(
            int format, long order, String name, @Nullable Result result) {}

    private final Path root;
    private final RunHeader header;
    private final Map<String, Long> order = new ConcurrentHashMap<>();
    private final AtomicLong nextOrder = new AtomicLong(System.currentTimeMillis() * 1000);

    private RunFolder(Path root, RunHeader header) {
        this.root = root;
        this.header = header;
    }

    /** Joins the run in the folder if it has the same owner, and otherwise replaces it. */
    public static RunFolder open(Path root, RunHeader header) throws IOException {
        Files.createDirectories(root);
        return locked(root, () -> {
            if (isAt(root)) {
                RunFolder earlier = read(root);
                if (earlier.header.owner().equals(header.owner())) {
                    return earlier;
                }
                for (String content : CONTENTS) {
                    Folders.delete(root.resolve(content));
                }
            }
            for (String folder : List.of("checks", "logs", "findings", "corpus")) {
                if (!Folders.files(root.resolve(folder)).isEmpty()) {
                    throw new UsageException(
                            root.toString(),
                            "already holds a '" + folder + "' folder that no run made. Choose another output folder.");
                }
            }
            Folders.writeAtomically(root.resolve(HEADER), Json.indented(header));
            return new RunFolder(root, header);
        });
    }

    /** A folder name that sorts by time. */
    public static String defaultName(Instant started, long pid) {
        return started.toString().substring(0, 19).replaceAll("[-:]", "").replace('T', '-') + "-" + pid;
    }

    public static boolean isAt(Path folder) {
        return Files.isRegularFile(folder.resolve(HEADER));
    }

    /**
     * Opens a run that exists.
     *
     * @throws UsageException if there is none, or a later release wrote it
     */
    public static RunFolder read(Path root) {
        RunHeader header = parse(root.resolve(HEADER), RunHeader.class);
        if (header.format() != Report.FORMAT) {
            throw new UsageException(
                    root.resolve(HEADER).toString(),
                    "has format " + header.format() + ", and this release of Assay reads format " + Report.FORMAT);
        }
        return new RunFolder(root, header);
    }

    public Path root() {
        return root;
    }

    public RunHeader header() {
        return header;
    }

    public Path logs(String check) {
        return root.resolve("logs").resolve(Folders.safeName(check));
    }

    public Path findings(String check) {
        return root.resolve("findings").resolve(Folders.safeName(check));
    }

    public Path finding(String check, String id) {
        return findings(check).resolve(id);
    }

    /** The inputs that a spread check has gathered. */
    public Path corpus(String check) {
        return root.resolve("corpus").resolve(Folders.safeName(check));
    }

    public String relative(Path inside) {
        return Folders.shown(inside, root);
    }

    /** The report that a person opens. */
    public Path mainReport() {
        return root.resolve("report.html");
    }

    /** Reserves a name for one owner, and says whether it is theirs. */
    public boolean claim(String check, String owner) throws IOException {
        Path claim = root.resolve("checks").resolve(Folders.safeName(check) + ".owner");
        return locked(root, () -> {
            if (!Files.exists(claim)) {
                Folders.writeAtomically(claim, Hashes.hex(owner, 16));
            }
            return Files.readString(claim).equals(Hashes.hex(owner, 16));
        });
    }

    /** Writes or replaces an entry. Its key is the check's name, once that is known. */
    public void record(String key, Result result) throws IOException {
        write(key, result.name(), result);
    }

    public void leaveOut(String key, String name) throws IOException {
        write(key, Text.line(name), null);
    }

    /** Removes an entry that stood in for checks whose names were not yet known. */
    public void withdraw(String check) throws IOException {
        Files.deleteIfExists(entryFile(check));
    }

    public Optional<Result> result(String check) {
        Path file = entryFile(check);
        return Files.exists(file) ? Optional.ofNullable(parse(file, Entry.class).result()) : Optional.empty();
    }

    public Report report() throws IOException {
        List<Entry> entries = new ArrayList<>();
        Path folder = root.resolve("checks");
        // Another process may add and remove files meanwhile, which listing names tolerates.
        for (String name : Objects.requireNonNullElse(folder.toFile().list(), new String[0])) {
            try {
                if (name.endsWith(".json")) {
                    entries.add(Json.read(Files.readString(folder.resolve(name)), Entry.class));
                }
            } catch (NoSuchFileException withdrawn) {
                // A stand-in was removed after the folder was listed.
            } catch (IOException e) {
                throw new UsageException(folder.resolve(name).toString(), "is damaged: " + e.getMessage());
            }
        }
        entries.sort(Comparator.comparingLong(Entry::order).thenComparing(Entry::name));
        List<Result> results =
                entries.stream().map(Entry::result).filter(Objects::nonNull).toList();
        List<String> notRun = entries.stream()
                .filter(entry -> entry.result() == null)
                .map(Entry::name)
                .toList();
        Verdict verdict = Verdict.overall(results.stream().map(Result::verdict));
        return new Report(Report.FORMAT, verdict, header.seed(), header.profile(), header.started(), results, notRun);
    }

    /** Writes the reports from the entries as they stand. */
    public Report publish() throws IOException {
        return locked(root, () -> {
            Report report = report();
            String json = Json.indented(report);
            Folders.writeAtomically(root.resolve("report.json"), json);
            Folders.writeAtomically(mainReport(), HtmlPage.of(json));
            Folders.writeAtomically(root.resolve("junit.xml"), JunitXml.of(report));
            return report;
        });
    }

    private void write(String key, String name, @Nullable Result result) throws IOException {
        long position = order.computeIfAbsent(key, unseen -> nextOrder.getAndIncrement());
        Folders.writeAtomically(entryFile(key), Json.line(new Entry(Report.FORMAT, position, name, result)));
    }

    private Path entryFile(String check) {
        return root.resolve("checks").resolve(Folders.safeName(check) + ".json");
    }

    private static <T> T parse(Path file, Class<T> type) {
        try {
            return Json.read(TextFile.read(file, 256 << 20), type);
        } catch (IOException e) {
            throw new UsageException(file.toString(), "is damaged: " + e.getMessage());
        }
    }

    private interface Work<T> {
        T run() throws IOException;
    }

    // A file lock keeps out other processes only, so threads take turns first.
    private static synchronized <T> T locked(Path root, Work<T> work) throws IOException {
        try (FileChannel channel =
                        FileChannel.open(root.resolve(".lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
                FileLock lock = channel.lock()) {
            return work.run();
        }
    }
}
