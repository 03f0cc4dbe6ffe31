package dev.assay.internal.classpath;

import dev.assay.internal.choice.RealRange;
import dev.assay.internal.choice.SubjectConstants;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * What a check's code leads to, read from bytecode. In the test it follows single methods, so that the tests beside it
 * change nothing. In the subject it reads whole classes, the nearest first.
 */
public final class ReachableCode {
    /** A method, with all its overloads. */
    public record Member(String className, String method) {}

    private static final String WHOLE_CLASS = "*";
    /** Such a class of the test, as some of Kotlin's lambdas are, is called through other types. So all of it is read. */
    private static final Pattern ANONYMOUS = Pattern.compile(".*\\$\\d+");

    private static final int MAX_SUBJECT_CLASSES = 48;
    private static final int MAX_CONSTANTS = 256;
    private static final int MAX_TEXT = 48;
    private static final Set<String> PLAIN_FIELDS = Set.of("Ljava/lang/String;", "Ldev/assay/gen/Gen;");

    /** The parts of the JDK through which a test can reach a subject that it does not name. */
    private static final Pattern WAY_OUT = Pattern.compile(
            "javax\\.|java\\.(net|sql|rmi|nio\\.(channels|file)|lang\\.(Process|Runtime$|reflect)|util\\.ServiceLoader)");

    private final SubjectClasses subject;
    private final ClassFileFinder files;
    private final Deque<Member> waiting = new ArrayDeque<>();
    private final Set<Member> seen = new HashSet<>();
    private final Set<String> namedBySubject = new HashSet<>();
    private final Set<Long> numbers = new LinkedHashSet<>();
    private final Set<Long> reals = new LinkedHashSet<>();
    private final Set<String> texts = new LinkedHashSet<>();
    private int subjectClasses;
    private boolean mayAssert;
    private boolean mayLeaveTheJdk;
    private boolean partlyUnseen;

    private ReachableCode(SubjectClasses subject, ClassFileFinder files) {
        this.subject = subject;
        this.files = files;
    }

    public static ReachableCode from(List<Member> start, SubjectClasses subject) throws IOException {
        try (ClassFileFinder files = new ClassFileFinder(subject.classPath())) {
            ReachableCode mentions = new ReachableCode(subject, files);
            start.forEach(member -> mentions.follow(member.className(), member.method(), true));
            mentions.partlyUnseen = mentions.waiting.isEmpty();
            while (!mentions.waiting.isEmpty()) {
                mentions.read(mentions.waiting.remove());
            }
            return mentions;
        }
    }

    /** The subject's constants. */
    public SubjectConstants constants() {
        return new SubjectConstants(first(numbers), first(reals), first(texts));
    }

    /** False only if the test's code was all seen, and has no assertion in it. */
    public boolean mayAssert() {
        return mayAssert || partlyUnseen;
    }

    /** False only if the test's code was all seen, and can reach nothing but the JDK's own computing. */
    public boolean mayReachSubject() {
        return subjectClasses > 0 || mayLeaveTheJdk || partlyUnseen;
    }

    private void follow(String className, String method, boolean fromTest) {
        boolean isNew = fromTest || (subjectClasses < MAX_SUBJECT_CLASSES && namedBySubject.add(className));
        if (!isNew || (SubjectClasses.isTooling(className) && subject.named().isEmpty())) {
            return;
        }
        files.sourceOf(className).ifPresent(source -> {
            Optional<SubjectClasses.Rank> rank = subject.rankOf(className, source);
            Member member = new Member(className, rank.isPresent() ? WHOLE_CLASS : method);
            boolean wanted = rank.isPresent()
                    ? subjectClasses < MAX_SUBJECT_CLASSES
                    : fromTest && !SubjectClasses.isTooling(className);
            if (wanted && seen.add(member)) {
                subjectClasses += rank.isPresent() ? 1 : 0;
                // The project's own code goes before its libraries.
                if (rank.equals(Optional.of(SubjectClasses.Rank.LIBRARY))) {
                    waiting.addLast(member);
                } else {
                    waiting.addFirst(member);
                }
            }
        });
    }

    private void read(Member member) {
        boolean whole = member.method().equals(WHOLE_CLASS);
        boolean anyMethod = whole
                || (member.method().equals("<init>")
                        && ANONYMOUS.matcher(member.className()).matches());
        AtomicBoolean found = new AtomicBoolean(whole || member.method().equals("<init>"));
        ClassVisitor visitor = new ClassVisitor(Opcodes.ASM9) {
            @Override
            public @Nullable MethodVisitor visitMethod(
                    int access, String name, String descriptor, String signature, String[] thrown) {
                if ((!anyMethod && !name.equals(member.method())) || (access & Opcodes.ACC_ABSTRACT) != 0) {
                    return null;
                }
                found.set(true);
                return new Code(!whole);
            }
        };
        byte[] bytes = files.read(
                member.className(), files.sourceOf(member.className()).orElseThrow());
        try {
            new ClassReader(bytes).accept(visitor, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
        } catch (IllegalArgumentException newerThanTheReader) {
            partlyUnseen = true;
        }
        // An inherited or abstract method has its code elsewhere.
        partlyUnseen |= !found.get();
    }

    private static <T> List<T> first(Set<T> all) {
        return all.stream().limit(MAX_CONSTANTS).toList();
    }

    private final class Code extends MethodVisitor {
        private final boolean inTest;

        Code(boolean inTest) {
            super(Opcodes.ASM9);
            this.inTest = inTest;
        }

        @Override
        public void visitIntInsn(int opcode, int operand) {
            if (opcode != Opcodes.NEWARRAY) {
                visitLdcInsn(operand);
            }
        }

        @Override
        public void visitLdcInsn(Object value) {
            if (value instanceof Type type) {
                mention(type);
            } else if (inTest) {
                return;
            } else if (value instanceof Integer || value instanceof Long) {
                numbers.add(((Number) value).longValue());
            } else if (value instanceof Number real) {
                reals.add(RealRange.bits(real.doubleValue()));
            } else if (value instanceof String text && text.length() <= MAX_TEXT && text.split(" ").length < 4) {
                texts.add(text);
            }
        }

        @Override
        public void visitLookupSwitchInsn(Label otherwise, int[] keys, Label[] labels) {
            Arrays.stream(keys).forEach(this::visitLdcInsn);
        }

        @Override
        public void visitTableSwitchInsn(int min, int max, Label otherwise, Label... labels) {
            IntStream.of(min, max).forEach(this::visitLdcInsn);
        }

        @Override
        public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
            mention(Type.getType(descriptor));
            if (inTest && name.equals("INSTANCE")) {
                follow(Type.getObjectType(owner).getClassName(), "<init>", true);
            }
            // The field may hold the body of the property.
            mayAssert |= inTest && descriptor.startsWith("Ldev/assay/property/");
            // A field of the test may hold the subject behind one of the JDK's types.
            mayLeaveTheJdk |= inTest
                    && !owner.startsWith("java/")
                    && descriptor.endsWith(";")
                    && !PLAIN_FIELDS.contains(descriptor);
        }

        @Override
        public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean isInterface) {
            String className = Type.getObjectType(owner).getClassName();
            boolean ofAssay = className.startsWith("dev.assay.");
            mayAssert |= inTest
                    && !ofAssay
                    && !SubjectClasses.isKotlinRuntime(className)
                    && (SubjectClasses.isTooling(className)
                            || className.contains("Assert")
                            || Stream.of("assert", "verify", "expect", "should", "check", "fail")
                                    .anyMatch(name::startsWith));
            mayLeaveTheJdk |= inTest && WAY_OUT.matcher(className).lookingAt();
            follow(className, name, inTest);
        }

        @Override
        public void visitInvokeDynamicInsn(String name, String descriptor, Handle bootstrap, Object... arguments) {
            for (Object argument : arguments) {
                if (argument instanceof Handle handle) {
                    visitMethodInsn(0, handle.getOwner(), handle.getName(), handle.getDesc(), false);
                }
            }
        }

        private void mention(Type type) {
            if (type.getSort() == Type.OBJECT) {
                follow(type.getClassName(), "<init>", false);
            }
        }
    }
}
