package dev.assay.contract.internal.server;

import dev.assay.contract.internal.model.DataShape;
import dev.assay.contract.internal.model.FieldLocation;
import dev.assay.contract.internal.model.MemberPath;
import dev.assay.contract.internal.model.MessageField;
import dev.assay.contract.internal.model.MessageLayout;
import dev.assay.contract.internal.model.Value;
import dev.assay.contract.internal.model.Violation;
import dev.assay.contract.internal.model.WireProtocol;
import dev.assay.contract.internal.spec.ValuesNames;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tells which flaws have one cause, such as a member that is null in every answer that holds its schema. It is pure. */
record SharedCause(WireProtocol protocol) {
    private static final int SHORTEST_NAME = 3;

    /** The same for flaws of one kind that one correction would end, or nothing if that cannot be told. */
    Optional<String> of(ExchangeRules.Flaw flaw, ProbeExchange exchange) {
        if (exchange.thrown() != null) {
            return Optional.of(exchange.thrown().identity());
        }
        Violation violation = flaw.violation();
        ProbeRequest probe = exchange.probe();
        return switch (flaw.kind()) {
            case RESPONSE_BODY, RESPONSE_HEADER ->
                violation == null
                        ? Optional.empty()
                        : exchange.output(protocol)
                                .map(output -> site(output.layout(), violation))
                                // A whole success of the wrong type is its own handler's doing.
                                .filter(site -> !violation.path().toString().equals(MessageField.BODY)
                                        || violation.found() == Value.Null.NULL
                                        || !exchange.isAccepted());
            case INVALID_ACCEPTED ->
                Optional.ofNullable(violation)
                        .map(broken -> unchecked(probe.input().layout(), broken));
            case UNDOCUMENTED_STATUS -> Optional.of(Integer.toString(exchange.status()));
            case UNDOCUMENTED_CONTENT_TYPE, AUTH_IGNORED ->
                Optional.of(flaw.problem().replaceFirst("^answered \\d+", ""));
            case UNSUPPORTED_METHOD -> Optional.of(probe.request().method());
            case SERVER_ERROR -> impossibleId(exchange).or(() -> complaint(exchange));
            case VALID_REJECTED ->
                probe.input().layout().body().isPresent() && probe.request().body().length == 0
                        ? Optional.of(exchange.status() + " without a body")
                        : complaint(exchange);
            default -> Optional.empty();
        };
    }

    /** A server reads all of its parameters, and all numbers that overflow, in one place. */
    private static String unchecked(MessageLayout layout, Violation broken) {
        FieldLocation place =
                layout.field(broken.path().head()).map(MessageField::place).orElse(FieldLocation.BODY);
        boolean overflows = broken.found() instanceof Value.Num number
                && number.amount().abs().compareTo(BigDecimal.valueOf(Long.MAX_VALUE)) > 0;
        return overflows || (place != FieldLocation.BODY && broken.rule().equals("type"))
                ? place + " type"
                : site(layout, broken);
    }

    /** A numeric id that is 0, negative or no number names nothing, so the crash is in looking it up, which the operations below it share. */
    private static Optional<String> impossibleId(ProbeExchange exchange) {
        String path = exchange.operation().path();
        return ResourcePaths.labels(exchange.operation()).stream()
                .filter(label -> label.shape().as(DataShape.Numeric.class).isPresent())
                .filter(label -> !(exchange.probe().input().values().members().get(label.key()) instanceof Value.Num id
                        && id.isWhole()
                        && id.amount().signum() > 0))
                .map(label -> exchange.status() + " at " + path.substring(0, path.indexOf("{" + label.name())))
                .findFirst();
    }

    /** The innermost structure that declares the member, the way from there, and the rule. */
    private static String site(MessageLayout layout, Violation violation) {
        Deque<MemberPath> steps = new ArrayDeque<>();
        for (MemberPath path = violation.path(); path.parent() != null; path = path.parent()) {
            steps.push(path);
        }
        DataShape shape = layout.shape();
        String site = "";
        for (MemberPath step : steps) {
            String name = step.general().replaceFirst("^\\.", "");
            Optional<DataShape.Struct> owner = shape.alternatives().stream()
                    .flatMap(each -> each instanceof DataShape.Struct struct ? Stream.of(struct) : Stream.empty())
                    .filter(struct ->
                            step.general().startsWith(".") && struct.members().containsKey(name))
                    .findFirst();
            site = owner.map(struct -> struct.name().isEmpty()
                                    ? new TreeSet<>(struct.members().keySet()).toString()
                                    : struct.name())
                            .orElse(site)
                    + step.general();
            shape = step.general().equals("[]") ? shape.ofItem(0) : shape.ofMember(name);
        }
        return site + " " + violation.rule();
    }

    /** Two crashes may look alike and differ, so an answer counts only if it names something in the request. */
    private Optional<String> complaint(ProbeExchange exchange) {
        String text = BodyRecords.facts(exchange.body(protocol)).stream()
                .map(Map.Entry::getValue)
                .sorted()
                .collect(Collectors.joining(" "));
        Set<String> words = Pattern.compile("\\W+")
                .splitAsStream(text)
                .map(ModelWords::squeezed)
                .collect(Collectors.toSet());
        return Optional.of(exchange.status() + " " + text.replaceAll("\\d+", "0"))
                .filter(any -> ValuesNames.of(exchange.operation()).keySet().stream()
                        .map(key -> ModelWords.squeezed(ValuesNames.memberOf(key)))
                        .anyMatch(name -> name.length() >= SHORTEST_NAME && words.contains(name)));
    }
}
