package dev.assay.contract.internal.wire;

import dev.assay.contract.http.Request;
import dev.assay.contract.http.Response;
import dev.assay.contract.internal.model.Field;
import dev.assay.contract.internal.model.Layout;
import dev.assay.contract.internal.model.Malformed;
import dev.assay.contract.internal.model.Message;
import dev.assay.contract.internal.model.Operation;
import dev.assay.contract.internal.model.Place;
import dev.assay.contract.internal.model.Protocol;
import dev.assay.contract.internal.model.Reply;
import dev.assay.contract.internal.model.Shape;
import dev.assay.contract.internal.model.Value;
import dev.assay.contract.internal.model.Value.Bytes;
import dev.assay.contract.internal.model.Value.Obj;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.IntPredicate;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Parameters in their styles, and a body in its media type. */
public final class RestProtocol implements Protocol {
    private static final UnaryOperator<String> AS_IS = UnaryOperator.identity();

    private final Routes routes;

    public RestProtocol(List<Operation> operations) {
        this.routes = new Routes(operations);
    }

    @Override
    public IntPredicate alphabet(Field field) {
        return switch (field.place()) {
            case HEADER -> point -> point >= ' ' && point < 0x7f;
            case COOKIE ->
                point -> point > ' '
                        && point < 0x7f
                        && "\";\\%".indexOf(point) < 0
                        && (point != ',' || isContainer(field));
            default -> point -> true;
        };
    }

    @Override
    public Optional<Value> carried(Field field, Value value) {
        if (field.place() == Place.BODY) {
            return carriedBody(field, value);
        }
        Styles styles = Styles.of(field);
        if (field.place() == Place.PATH || field.place() == Place.HEADER) {
            String text = styles.text(value, AS_IS);
            // A client or a proxy removes the segments . and .. from a path, and the spaces around a header.
            boolean isLost = field.place() == Place.PATH
                    ? text.matches("\\.{0,2}")
                    : text.isBlank() || !text.chars().allMatch(alphabet(field));
            return isLost ? Optional.empty() : styles.fromText(field.place() == Place.PATH ? text : text.strip());
        }
        List<Pair> pairs = styles.pairs(value, AS_IS).stream()
                .filter(pair -> field.encoding().mayBeEmpty() || !pair.text().isEmpty())
                .filter(pair -> (pair.name() + pair.text()).chars().allMatch(alphabet(field)))
                .toList();
        return styles.fromPairs(pairs, Set.of());
    }

    @Override
    public Request write(Operation operation, Message input) {
        Map<String, String> labels = new HashMap<>();
        each(input, Place.PATH, (styles, value) -> labels.put(styles.name(), styles.text(value, Percent::encode)));
        List<Pair> query = new ArrayList<>();
        each(input, Place.QUERY, (styles, value) -> query.addAll(styles.pairs(value, Percent::encode)));
        List<Pair> cookies = new ArrayList<>();
        each(input, Place.COOKIE, (styles, value) -> cookies.addAll(styles.pairs(value, AS_IS)));
        Map<String, List<String>> headers = new LinkedHashMap<>();
        if (!cookies.isEmpty()) {
            headers.put("Cookie", List.of(Pair.join(cookies, "; ")));
        }
        byte[] body = writeHeadersAndBody(input, headers);
        String target = Routes.filled(operation, labels) + (query.isEmpty() ? "" : "?" + Pair.join(query, "&"));
        return new Request(operation.method(), target, headers, body);
    }

    @Override
    public Response write(Reply reply, int status, Message output) {
        Map<String, List<String>> headers = new LinkedHashMap<>();
        byte[] body = writeHeadersAndBody(output, headers);
        return new Response(status, headers, body);
    }

    @Override
    public List<Operation> at(Request request) {
        return routes.at(request.path());
    }

    @Override
    public String basePathOf(Request request, Operation operation) {
        return Routes.basePathOf(request, operation);
    }

    @Override
    public Message read(Operation operation, Request request) throws Malformed {
        Message message = readHeadersAndBody(operation.inputs(), request.headers(), request.body());
        Layout layout = message.layout();
        Map<String, Value> values = new LinkedHashMap<>();
        Map<String, String> labels = routes.labels(operation, request.path());
        for (Field field : layout.in(Place.PATH)) {
            Optional.ofNullable(labels.get(field.name()))
                    .flatMap(Styles.of(field)::fromText)
                    .ifPresent(value -> values.put(field.key(), value));
        }
        readPairs(layout.in(Place.QUERY), Pair.split(request.query(), "&", Percent::decodeForm), values);
        String cookies = String.join(";", request.headers().getOrDefault("Cookie", List.of()));
        readPairs(layout.in(Place.COOKIE), Pair.split(cookies, ";", AS_IS), values);
        return message.with(values);
    }

    @Override
    public Message read(Reply reply, Response response) throws Malformed {
        return readHeadersAndBody(reply.layouts(), response.headers(), response.body());
    }

    @Override
    public Optional<Response> withUnknownMember(Reply reply, Response response) {
        return fitting(reply.layouts(), MediaType.of(response.headers()))
                .flatMap(Layout::body)
                .flatMap(body -> Growth.of(response, body.shape()));
    }

    private static Optional<Value> carriedBody(Field field, Value value) {
        MediaType type = MediaType.of(field.encoding().mediaType());
        if (type.isJson()
                && !(value instanceof Bytes)
                && field.shape().as(Shape.Blob.class).isEmpty()) {
            return Optional.of(value);
        }
        Body body = Body.of(field, value);
        try {
            return body.content().length == 0 ? Optional.empty() : Optional.of(body.read(field));
        } catch (Malformed e) {
            return Optional.empty();
        }
    }

    private static byte[] writeHeadersAndBody(Message message, Map<String, List<String>> headers) {
        each(message, Place.HEADER, (styles, value) -> headers.put(styles.name(), List.of(styles.text(value, AS_IS))));
        Optional<Body> body = message.layout()
                .body()
                .flatMap(field -> message.values().get(field.key()).map(value -> Body.of(field, value)));
        body.ifPresent(present -> headers.put(MediaType.HEADER, List.of(present.contentType())));
        return body.map(Body::content).orElse(new byte[0]);
    }

    private static Message readHeadersAndBody(List<Layout> layouts, Map<String, List<String>> headers, byte[] content)
            throws Malformed {
        MediaType type = MediaType.of(headers);
        Layout layout = content.length == 0
                ? layouts.get(0)
                : fitting(layouts, type).orElseThrow(() -> undocumented(type, layouts));
        Map<String, Value> values = new LinkedHashMap<>();
        for (Field field : layout.in(Place.HEADER)) {
            Optional.ofNullable(headers.get(field.name()))
                    .flatMap(lines ->
                            Styles.of(field).fromText(isContainer(field) ? String.join(",", lines) : lines.get(0)))
                    .ifPresent(value -> values.put(field.key(), value));
        }
        Optional<Field> field = layout.body();
        if (field.isPresent()
                && (content.length > 0 || !(type.isJson() || type.essence().isEmpty()))) {
            Body body = new Body(type.toString(), content);
            if (!body.isReadableAs(field.get())) {
                return new Message(layout.keeping(other -> other.place() != Place.BODY), new Obj(values));
            }
            values.put(field.get().key(), body.read(field.get()));
        }
        return new Message(layout, new Obj(values));
    }

    /** A layout with no body says nothing of the content type, and so fits any. */
    private static Optional<Layout> fitting(List<Layout> layouts, MediaType type) {
        ToIntFunction<Layout> fit = layout -> layout.body()
                .map(body -> MediaType.of(body.encoding().mediaType()).fit(type))
                .orElse(1);
        return layouts.stream().filter(layout -> fit.applyAsInt(layout) > 0).max(Comparator.comparingInt(fit));
    }

    private static Malformed undocumented(MediaType type, List<Layout> layouts) {
        String documented = layouts.stream()
                .flatMap(layout -> layout.body().stream())
                .map(body -> body.encoding().mediaType())
                .collect(Collectors.joining(" or "));
        return new Malformed(
                Malformed.Part.CONTENT_TYPE,
                "the content type is " + (type.essence().isEmpty() ? "missing" : type.essence())
                        + ", where the model has " + documented);
    }

    private static void readPairs(List<Field> fields, List<Pair> pairs, Map<String, Value> values) {
        Set<String> names = fields.stream().map(Field::name).collect(Collectors.toSet());
        fields.forEach(
                field -> Styles.of(field).fromPairs(pairs, names).ifPresent(value -> values.put(field.key(), value)));
    }

    private static void each(Message message, Place place, BiConsumer<Styles, Value> action) {
        message.layout()
                .in(place)
                .forEach(field ->
                        message.values().get(field.key()).ifPresent(value -> action.accept(Styles.of(field), value)));
    }

    private static boolean isContainer(Field field) {
        return field.shape().as(Shape.Items.class).isPresent()
                || field.shape().as(Shape.Struct.class).isPresent();
    }
}
