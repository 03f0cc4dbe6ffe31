package dev.assay.contract.internal.server;

import dev.assay.contract.internal.model.DataShape;
import dev.assay.contract.internal.model.Direction;
import dev.assay.contract.internal.model.MemberPath;
import dev.assay.contract.internal.model.Message;
import dev.assay.contract.internal.model.MessageField;
import dev.assay.contract.internal.model.Operation;
import dev.assay.contract.internal.model.Value;
import dev.assay.contract.internal.model.Value.Null;
import dev.assay.contract.internal.model.Value.Obj;
import dev.assay.contract.internal.model.Value.Str;
import dev.assay.contract.internal.values.Fullness;
import dev.assay.contract.internal.values.MessageLeaf;
import dev.assay.contract.internal.wire.JsonText;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Makes updates that each change one member of what a read shows.
 *
 * @param base a request of the kind that the operation accepts
 * @param read of the same path
 */
record MemberUpdates(ProbeSession session, OperationProber prober, ProbeRequest base, ProbeRequest read) {
    private static final int MAX_MEMBERS = 12;
    private static final int DRAWS = 4;

    /** Nothing, unless the operation is an update with a record for its body and a GET at its path. */
    static Optional<MemberUpdates> of(
            ProbeSession session,
            Function<Operation, OperationProber> probers,
            OperationProber prober,
            Map<String, Value> given) {
        return Optional.of(prober.operation().method())
                .filter(method -> method.equals("PUT") || method.equals("PATCH"))
                .flatMap(method -> prober.search().request(given))
                .filter(base -> base.body() instanceof Obj)
                .flatMap(base ->
                        readAfter(session, probers, base).map(read -> new MemberUpdates(session, prober, base, read)));
    }

    /** The GET at the path of a write. */
    static Optional<ProbeRequest> readAfter(
            ProbeSession session, Function<Operation, OperationProber> probers, ProbeRequest write) {
        ResourcePaths paths = session.paths();
        return paths.at("GET", paths.patternOf(write.operation()))
                .flatMap(reader ->
                        paths.bound(reader, ResourcePaths.labelsOf(write)).flatMap(probers.apply(reader)::plain));
    }

    /** The members that an update may set, less those that name the resource or that the user has fixed. */
    List<String> settable(ProbeExchange shown) {
        Obj record = recordOf(shown);
        Set<String> labels =
                ResourcePaths.labelsOf(base).stream().map(JsonText::plain).collect(Collectors.toSet());
        return declared().members().entrySet().stream()
                .filter(member -> member.getValue().travels(Direction.REQUEST))
                .map(Map.Entry::getKey)
                .filter(name -> !name.equals("id") && !prober.suppliedKeys().contains(MessageField.BODY + "." + name))
                .filter(name -> !(record.members().get(name) instanceof Str text && labels.contains(text.text())))
                .toList();
    }

    /** Those of them that a read shows, or should show once they are set. */
    List<String> visible(ProbeExchange shown) {
        DataShape.Struct modelled = shown.output(session.protocol())
                .flatMap(output -> output.layout().body())
                .map(body -> inner(body.shape(), shown.body(session.protocol())))
                .orElse(DataShape.Struct.OPEN);
        return settable(shown).stream()
                .filter(name -> !ModelWords.isSecret(name))
                .filter(name -> recordOf(shown).get(name).isPresent()
                        || Stream.ofNullable(modelled.members().get(name))
                                .anyMatch(member -> member.travels(Direction.RESPONSE)))
                .limit(MAX_MEMBERS)
                .toList();
    }

    /** An update that sets a member to another value, near its present one or not, and keeps the others as they are. */
    Optional<ProbeRequest> changing(ProbeExchange shown, String name, boolean isNear) {
        Obj present = recordOf(shown);
        Obj kept = BodyRecords.single(base.body());
        for (String other : declared().members().keySet()) {
            boolean isSent =
                    kept.get(other).isPresent() || base.operation().method().equals("PUT");
            Obj before = kept;
            kept = present.get(other)
                    .filter(value -> isSent && value != Null.NULL)
                    .map(value -> before.with(other, value))
                    .filter(record -> valid(record).isPresent())
                    .orElse(before);
        }
        Obj record = kept;
        Value old = present.get(name).orElse(Null.NULL);
        List<Value> near = new MessageLeaf(MemberPath.ROOT, old, any -> Obj.EMPTY).neighbours();
        List<Value> far = IntStream.range(0, DRAWS)
                .mapToObj(draw -> prober.row(base.input().layout(), Fullness.MAXIMAL, Map.of()))
                .flatMap(row ->
                        row
                                .values()
                                .get(MessageField.BODY)
                                .flatMap(body -> BodyRecords.single(body).get(name))
                                .stream())
                .toList();
        return (isNear ? Stream.concat(near.stream(), far.stream()) : Stream.concat(far.stream(), near.stream()))
                .filter(value -> value != Null.NULL && !value.equals(old))
                .flatMap(value -> valid(record.with(name, value)).stream())
                .findFirst()
                .flatMap(prober::permitted);
    }

    private Optional<Message> valid(Obj record) {
        Value body = BodyRecords.envelope(base.body())
                .<Value>map(name -> ((Obj) base.body()).with(name, record))
                .orElse(record);
        return Optional.of(base.input().with(MessageField.BODY, body))
                .filter(input -> input.violations(Direction.REQUEST).isEmpty());
    }

    private Obj recordOf(ProbeExchange shown) {
        return BodyRecords.single(shown.body(session.protocol()));
    }

    private DataShape.Struct declared() {
        return inner(base.input().layout().body().orElseThrow().shape(), base.body());
    }

    private static DataShape.Struct inner(DataShape shape, Value body) {
        return BodyRecords.envelope(body).map(shape::ofMember).orElse(shape).asStruct();
    }
}
