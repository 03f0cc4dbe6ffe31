package dev.assay.contract.internal.binding;

import static java.util.Objects.requireNonNull;

import dev.assay.contract.http.ModelledError;
import dev.assay.contract.internal.model.Field;
import dev.assay.contract.internal.model.Operation;
import dev.assay.contract.internal.model.Protocol;
import dev.assay.contract.internal.model.Reply;
import dev.assay.contract.internal.model.Value;
import dev.assay.contract.internal.model.Value.Obj;
import dev.assay.contract.internal.sides.Answer;
import dev.assay.contract.internal.sides.Script;
import dev.assay.contract.internal.sides.ServerSide;
import dev.assay.contract.internal.sides.Statuses;
import dev.assay.gen.internal.TypeUse;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** A handler for the user's server, which tells a script what arrived and answers as that says. */
public final class JavaHandler<H> implements ServerSide {
    private final Class<H> api;
    private final Optional<Protocol> protocol;
    private final ToJava toJava;
    private final Map<String, Signature> byRoute = new ConcurrentHashMap<>();

    /** With no protocol, the operations are those that the interface itself implies. */
    public JavaHandler(Class<H> api, Optional<Protocol> protocol, Path scratch) {
        this.api = api;
        this.protocol = protocol;
        this.toJava = new ToJava(scratch, api);
    }

    public H following(Script script) {
        InvocationHandler handler = (proxy, method, arguments) -> {
            Optional<String> route = byRoute.entrySet().stream()
                    .filter(entry -> entry.getValue().method().equals(method))
                    .map(Map.Entry::getKey)
                    .findFirst();
            if (route.isPresent()) {
                return script.arrived(
                                route.get(),
                                requireNonNull(byRoute.get(route.get()))
                                        .values(arguments == null ? new Object[0] : arguments))
                        .give();
            }
            return switch (method.getName()) {
                case "hashCode" -> System.identityHashCode(proxy);
                case "equals" -> proxy == arguments[0];
                case "toString" -> "a scripted " + api.getSimpleName();
                case "close" -> null;
                default ->
                    method.isDefault()
                            ? InvocationHandler.invokeDefault(proxy, method, arguments)
                            : script.arrived(method.getName(), Obj.EMPTY).give();
            };
        };
        return api.cast(Proxy.newProxyInstance(api.getClassLoader(), new Class<?>[] {api}, handler));
    }

    /** A method that returns only a body can set no header, and has only one way to succeed. */
    @Override
    public Operation bind(Operation operation) {
        Signature signature = Signature.of(operation, api, "");
        byRoute.put(operation.route(), signature);
        if (givesWholeResponse(signature.method())) {
            return operation;
        }
        List<Reply> replies = new ArrayList<>();
        for (Reply reply : operation.replies()) {
            if (!Statuses.isSuccess(operation, reply)) {
                replies.add(reply);
            } else if (replies.stream().noneMatch(earlier -> Statuses.isSuccess(operation, earlier))) {
                replies.add(reply.withoutHeaders());
            }
        }
        return operation.replying(replies);
    }

    @Override
    public Prepared prepare(Operation operation, Answer answer) {
        Method method = requireNonNull(byRoute.get(operation.route())).method();
        Optional<JaxRs> jaxRs = JaxRs.of(method);
        if (answer.isError() && jaxRs.isEmpty() && protocol.isPresent()) {
            return new Prepared(
                    answer,
                    () -> failed(
                            method,
                            new ModelledError(protocol.get().write(answer.reply(), answer.status(), answer.output()))));
        }
        Optional<Field> body = answer.output().layout().body();
        Object entity = body.map(field -> toJava.of(
                        answer.output().values().members().get(field.key()), field.shape(), typeOf(answer, method)))
                .orElse(null);
        Map<String, Value> sent = new LinkedHashMap<>(answer.output().values().members());
        body.ifPresent(field -> sent.remove(field.key()));
        body.ifPresent(field -> FromJava.put(sent, field.key(), FromJava.of(entity, field.shape()), field.member()));
        return new Prepared(answer.holding(new Obj(sent)), () -> {
            Object result = entity;
            if (jaxRs.isPresent() && protocol.isPresent() && (answer.isError() || givesWholeResponse(method))) {
                result = jaxRs.get()
                        .response(
                                answer.status(),
                                protocol.get()
                                        .write(answer.reply(), answer.status(), answer.output())
                                        .headers(),
                                entity);
                if (!givesWholeResponse(method)) {
                    return failed(method, jaxRs.get().error(result));
                }
            }
            return result instanceof Throwable error
                    ? failed(method, error)
                    : Reflection.isAsynchronous(method) ? CompletableFuture.completedFuture(result) : result;
        });
    }

    private TypeUse typeOf(Answer answer, Method method) {
        if (protocol.isEmpty() && answer.isError()) {
            return TypeUse.of(Reflection.classNamed(answer.reply().type(), api).orElseThrow());
        }
        return answer.isError() || givesWholeResponse(method) ? TypeUse.of(Object.class) : Reflection.resultOf(method);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The server awaits it.
    private static Object failed(Method method, Throwable error) throws Throwable {
        if (Reflection.isAsynchronous(method)) {
            return CompletableFuture.failedFuture(error);
        }
        throw error;
    }

    private static boolean givesWholeResponse(Method method) {
        return JaxRs.of(method)
                .filter(jaxRs -> jaxRs.response() == Reflection.resultOf(method).raw())
                .isPresent();
    }
}
