package dev.assay.internal.run;

import dev.assay.experiment.Control;
import dev.assay.experiment.Doubt;
import dev.assay.experiment.Fault;
import dev.assay.experiment.Finding;
import dev.assay.experiment.Judgement;
import dev.assay.experiment.Planting;
import dev.assay.internal.files.Folders;
import dev.assay.internal.files.Scratch;
import dev.assay.internal.files.TreeCopy;
import dev.assay.internal.gate.CheckDefinition;
import dev.assay.internal.gate.Deadline;
import dev.assay.internal.gate.DefectLoader;
import dev.assay.internal.keys.CommonKeys;
import dev.assay.internal.keys.DefectKeys;
import dev.assay.internal.settings.CommandLine;
import dev.assay.internal.settings.Key;
import dev.assay.internal.settings.Settings;
import dev.assay.internal.settings.Template;
import dev.assay.internal.settings.Types;
import dev.assay.internal.settings.UsageException;
import dev.assay.internal.text.Text;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The user's own controls: each runs the whole check again, in a scratch copy of the project that has a defect. */
final class DefectControls {
    /** The step that plants the defect, which only a check in a copy has. */
    static final Key<CommandLine> PLANTING = Key.of("defect", Types.COMMAND, "");

    /** Runs a check in another directory. */
    interface Retrial {
        Evidence run(CheckDefinition check, Path directory, String logLabel, CheckRun.Work work);
    }

    private final CheckDefinition check;
    private final Path directory;
    private final Predicate<Path> isOutput;
    private final Retrial retrial;

    DefectControls(CheckDefinition check, Path directory, Predicate<Path> isOutput, Retrial retrial) {
        this.check = check;
        this.directory = directory.toAbsolutePath().normalize();
        this.isOutput = isOutput;
        this.retrial = retrial;
    }

    /** Plants them only if the check would otherwise pass. Each has the check's own timeout, and no further bound. */
    void addTo(Evidence evidence) {
        Set<Optional<Path>> copied = new HashSet<>();
        for (Map.Entry<String, Settings> defect :
                check.settings().map(CommonKeys.DEFECTS).entrySet()) {
            if (evidence.waiver().isPresent()
                    || !evidence.isClean(check.settings().map(CommonKeys.KNOWN).keySet())) {
                return;
            }
            Control<Evidence> control = control(defect.getKey(), defect.getValue(), evidence.findingIds());
            if (copied.add(defect.getValue().find(DefectKeys.ROOT))) {
                control = control.withSetUp(() -> runInCopy(defect.getValue(), Optional.empty()));
            }
            try {
                new ControlRun<>(control, DefectControls::judge, new Deadline(Duration.ZERO), evidence).run();
            } catch (Exception e) {
                // A run in a copy turns every error into a doubt.
                throw new IllegalStateException(e);
            }
        }
    }

    private Control<Evidence> control(String name, Settings defect, Set<String> realFindings) {
        String description = "the defect '" + Text.line(name) + "'";
        String reason = defect.get(DefectKeys.REASON);
        Callable<Planting<Evidence>> planting = () -> {
            Evidence seen = runInCopy(defect, Optional.of(name));
            return seen.doubts().isEmpty() || !realFindings.containsAll(seen.findingIds())
                    ? Planting.planted(seen)
                    : Planting.unavailable(
                            "with " + description + ", " + seen.doubts().get(0).reason(),
                            seen.doubts().get(0).remedy());
        };
        return Control.of(
                Fault.planting(description, Fault.Site.SUBJECT, planting, finding -> gives(finding, reason)),
                "In a copy of the project, the check must pass without the defect, and report " + Text.quoted(reason)
                        + " with it. If the subject is compiled, build it in 'before', which runs in the copy.");
    }

    private static Judgement judge(Evidence inCopy) {
        return Judgement.of("").findings(inCopy.findings());
    }

    /** With no name, the copy is left as it is. */
    private Evidence runInCopy(Settings defect, Optional<String> name) {
        Path root = directory
                .resolve(defect.find(DefectKeys.ROOT).orElse(directory))
                .normalize();
        try (Scratch scratch = new Scratch()) {
            if (!directory.startsWith(root)) {
                throw defect.error(DefectKeys.ROOT, "'root' must be the check's folder, or one above it");
            }
            Path copy = scratch.folder("defect").resolve(Objects.toString(root.getFileName(), "root"));

            // A CMake cache would send the build back to the original sources.
            TreeCopy.copy(root, copy, isOutput.or(path -> path.endsWith("CMakeCache.txt")));
            UnaryOperator<Path> moved = path -> path.startsWith(root) ? copy.resolve(root.relativize(path)) : path;
            Settings settings = moved(check.settings(), moved)
                    .without(CommonKeys.FRESH)
                    .with(CommonKeys.WAIVE_CONTROL, "it is itself a control");
            if (name.isPresent()) {
                settings =
                        settings.with(PLANTING, defect.find(DefectKeys.EDIT).orElseGet(() -> applying(defect, copy)));
            }
            String label =
                    name.map(planted -> "defect-" + Folders.safeName(planted)).orElse("unchanged-copy");
            return retrial.run(
                    new CheckDefinition(check.name(), check.gate(), settings),
                    moved.apply(directory),
                    label,
                    work(copy, root));
        } catch (IOException | UsageException e) {
            Evidence none = new Evidence();
            none.add(
                    new Doubt("the project could not be copied: " + e.getMessage(), "Correct that, and run it again."));
            return none;
        }
    }

    /** A lambda runs the classes of the test's JVM, which know nothing of the copy. */
    private CheckRun.Work work(Path copy, Path root) {
        ExperimentRun experiment = new ExperimentRun(check.gate());
        return (context, evidence) -> {
            Optional<DefectLoader> loader =
                    check.holdsCode() && context.caller().isPresent()
                            ? ServiceLoader.load(DefectLoader.class, DefectLoader.class.getClassLoader())
                                    .findFirst()
                            : Optional.empty();
            if (loader.isEmpty()) {
                experiment.run(context, evidence);
            } else {
                loader.get()
                        .runWithClassesOf(copy, root, context, inCopy -> experiment.run(inCopy, evidence))
                        .ifPresent(evidence::add);
            }
        };
    }

    /** With no repository to find, git reads the patch's paths from the copy's root. */
    private CommandLine applying(Settings defect, Path copy) {
        String patch = directory.resolve(defect.get(DefectKeys.PATCH)).toString();
        return CommandLine.of(
                Stream.of("git", "-C", copy.toString(), "--git-dir=none", "apply", "--ignore-whitespace", "--", patch)
                        .map(word -> Template.literal(word).text())
                        .toList());
    }

    private static Settings moved(Settings settings, UnaryOperator<Path> move) {
        Settings moved = settings;
        for (Key<?> key : settings.keys()) {
            moved = moved(moved, key, move);
        }
        return moved;
    }

    @SuppressWarnings("unchecked") // Moving a value never changes its type.
    private static <T> Settings moved(Settings settings, Key<T> key, UnaryOperator<Path> move) {
        Object value = movedValue(settings.get(key), move);
        return value.equals(settings.get(key)) ? settings : settings.with(key, (T) value);
    }

    private static Object movedValue(Object value, UnaryOperator<Path> move) {
        if (value instanceof Path path) {
            return move.apply(path);
        }
        if (value instanceof Settings nested) {
            return moved(nested, move);
        }
        if (value instanceof Map<?, ?> map) {
            Map<Object, Object> moved = new LinkedHashMap<>();
            map.forEach((name, each) -> moved.put(name, movedValue(each, move)));
            return moved;
        }
        return value instanceof List<?> list
                ? list.stream().map(each -> movedValue(each, move)).toList()
                : value;
    }

    private static boolean gives(Finding finding, String reason) {
        return Stream.concat(Stream.of(finding.toString()), finding.details().values().stream())
                .anyMatch(text -> text.contains(reason));
    }
}
