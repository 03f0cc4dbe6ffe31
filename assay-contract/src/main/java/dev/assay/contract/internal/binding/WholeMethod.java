package dev.assay.contract.internal.binding;

import dev.assay.contract.internal.model.Message;
import dev.assay.contract.internal.model.Operation;
import dev.assay.contract.internal.model.Shape;
import dev.assay.contract.internal.model.Value;
import dev.assay.contract.internal.model.Value.Obj;
import dev.assay.contract.internal.model.Whole;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An operation's method in code that takes one object for the input, and gives one for the output. */
record WholeMethod(Method method, Whole input) {
    /**
     * Finds the method by the operation's name.
     *
     * @throws Unbound if there is none
     */
    static WholeMethod of(Operation operation, Class<?> type) {
        Whole input = new Whole(operation.inputs().get(0));
        return Arrays.stream(type.getMethods())
                .filter(method -> Reflection.squeezed(method.getName()).equals(Reflection.squeezed(operation.name())))
                .filter(method -> method.getParameterCount() == 0
                        ? input.shape().members().isEmpty()
                        : method.getParameterTypes()[0] != Consumer.class)
                .min(Comparator.comparingInt(Method::getParameterCount).thenComparing(Method::toString))
                .map(method -> new WholeMethod(method, input))
                .orElseThrow(() -> new Unbound(type.getSimpleName() + " has no method for it that takes its input"));
    }

    /** Any parameter after the first, such as a context, is null. */
    @Nullable
    Object[] arguments(Message message, ToJava toJava) {
        @Nullable Object[] arguments = new Object[method.getParameterCount()];
        if (arguments.length > 0) {
            arguments[0] = toJava.of(
                    input.joined(message.values()), input.shape(), Reflection.typeOf(method.getParameters()[0]));
        }
        return arguments;
    }

    Obj values(@Nullable Object[] arguments) {
        return input.parted(members(arguments.length == 0 ? null : arguments[0], input));
    }

    /** The exception that stands for an error: one that the method declares, or one beside its input. */
    Optional<Class<?>> exceptionFor(String type) {
        Stream<Class<?>> beside = Arrays.stream(method.getParameterTypes())
                .limit(1)
                .flatMap(home -> Stream.of(type, type + "Exception")
                        .flatMap(name ->
                                Reflection.classNamed(home.getPackageName() + "." + name, method.getDeclaringClass())
                                        .stream()));
        return Stream.concat(Arrays.stream(method.getExceptionTypes()), beside)
                .filter(each -> standsFor(each, type))
                .findFirst();
    }

    static boolean standsFor(Class<?> exception, String type) {
        return Throwable.class.isAssignableFrom(exception)
                && List.of(type, type + "Exception").contains(exception.getSimpleName());
    }

    /** Generated classes have fields of their own too, which the model does not name. */
    static Obj members(@Nullable Object object, Whole whole) {
        Shape.Struct shape = whole.shape();
        Map<String, Value> members =
                new LinkedHashMap<>(FromJava.of(object, shape) instanceof Obj read ? read.members() : Map.of());
        members.keySet().retainAll(shape.members().keySet());
        return new Obj(members);
    }
}
