package acceptance.contract;

import dev.assay.contract.http.Transport;
import dev.assay.contract.internal.model.Value;
import dev.assay.contract.internal.model.Value.Arr;
import dev.assay.contract.internal.model.Value.Bool;
import dev.assay.contract.internal.model.Value.Bytes;
import dev.assay.contract.internal.model.Value.Num;
import dev.assay.contract.internal.model.Value.Obj;
import dev.assay.contract.internal.model.Value.Special;
import dev.assay.contract.internal.model.Value.Str;
import dev.assay.contract.internal.wire.JsonText;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The kitchen sink's Java interface: one object in, one out, and an exception for each error. */
public interface Sink {
    Map<String, Object> putEverything(Map<String, Object> input) throws Refused, Broken;

    Map<String, Object> putBlob(Map<String, Object> input) throws Refused, Broken;

    Text putText(Text input) throws Refused, Broken;

    Map<String, Object> putNote(Map<String, Object> input) throws Refused, Broken;

    void ping() throws Refused, Broken;

    /** Made as generated classes are, by a builder. */
    final class Text {
        private final String content;

        private Text(Builder builder) {
            content = builder.content;
        }

        public static Builder builder() {
            return new Builder();
        }

        public static final class Builder {
            private String content;

            public Builder content(String text) {
                content = text;
                return this;
            }

            public Text build() {
                return new Text(this);
            }
        }
    }

    final class Refused extends Exception {
        private final Integer after;

        public Refused(String message, Integer after) {
            super(message);
            this.after = after;
        }
    }

    final class Broken extends Exception {
        public Broken(String message) {
            super(message);
        }
    }

    static Sink client(SinkWire wire, Transport server) {
        return (Sink) Proxy.newProxyInstance(
                Sink.class.getClassLoader(), new Class<?>[] {Sink.class}, (proxy, method, arguments) -> {
                    SinkWire.Said said = wire.call(
                            server, method.getName(), arguments == null ? Obj.EMPTY : (Obj) value(arguments[0]));
                    Map<?, ?> members = (Map<?, ?>) object(said.members());
                    BigDecimal after = (BigDecimal) members.get("after");
                    return switch (said.type()) {
                        case "Refused" ->
                            throw new Refused((String) members.get("message"), after == null ? null : after.intValue());
                        case "Broken" -> throw new Broken((String) members.get("message"));
                        default -> held(members, method.getReturnType());
                    };
                });
    }

    static Transport server(SinkWire wire, Sink handler) {
        return wire.server((operation, input) -> {
            Method method = Arrays.stream(Sink.class.getMethods())
                    .filter(each -> each.getName().equalsIgnoreCase(operation))
                    .findFirst()
                    .orElseThrow();
            Object[] arguments = Arrays.stream(method.getParameterTypes())
                    .map(type -> held((Map<?, ?>) object(input), type))
                    .toArray();
            try {
                return new SinkWire.Said(
                        "", value(method.invoke(handler, arguments)) instanceof Obj output ? output : Obj.EMPTY);
            } catch (ReflectiveOperationException e) {
                Obj detail = Obj.EMPTY.with("message", value(e.getCause().getMessage()));
                return new SinkWire.Said(
                        e.getCause().getClass().getSimpleName(),
                        e.getCause() instanceof Refused refused ? detail.with("after", value(refused.after)) : detail);
            }
        });
    }

    private static Object held(Map<?, ?> members, Class<?> type) {
        return type == Text.class
                ? Text.builder().content((String) members.get("content")).build()
                : members;
    }

    private static Value value(Object object) {
        if (object instanceof Text text) {
            return text.content == null ? Obj.EMPTY : Obj.EMPTY.with("content", new Str(text.content));
        }
        if (object instanceof Map<?, ?> map) {
            return new Obj(map.entrySet().stream()
                    .collect(Collectors.toMap(entry -> (String) entry.getKey(), entry -> value(entry.getValue()))));
        }
        if (object instanceof List<?> list) {
            return new Arr(list.stream().map(Sink::value).toList());
        }
        return object instanceof byte[] bytes
                ? Bytes.of(bytes)
                : object instanceof String text
                        ? new Str(text)
                        : object instanceof Double special ? Value.of(special) : JsonText.read(String.valueOf(object));
    }

    private static Object object(Value value) {
        if (value instanceof Obj object) {
            Map<String, Object> map = new LinkedHashMap<>();
            object.members().forEach((name, member) -> map.put(name, object(member)));
            return map;
        }
        if (value instanceof Arr list) {
            return list.items().stream().map(Sink::object).toList();
        }
        return value instanceof Bytes bytes
                ? bytes.content()
                : value instanceof Str text
                        ? text.text()
                        : value instanceof Num number
                                ? number.amount()
                                : value instanceof Special special
                                        ? (Object) special.amount()
                                        : value instanceof Bool bool ? (Object) bool.truth() : null;
    }
}
