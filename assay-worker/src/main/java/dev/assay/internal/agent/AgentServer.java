package dev.assay.internal.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.internal.text.Json;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.Method;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * The agent's end of the channel: a Unix socket in a folder that only this user can enter. Each connection carries one
 * of the {@link AgentCalls}, as its name and then its argument in JSON.
 */
public final class AgentServer {
    /** The file in the agent's folder that names the subject, with a package on each line. */
    static final String SUBJECT = "subject";

    static final String SOCKET_ENDING = ".s";

    /** Starts the answer to a call that failed. No JSON does. */
    static final String FAILED = "!";

    private AgentServer() {}

    public static void start(Path folder, Instrumentation instrumentation) throws IOException {
        ProbedJvm jvm = ProbedJvm.ofService(instrumentation, Files.readAllLines(folder.resolve(SUBJECT)));
        Path socket = folder.resolve(ProcessHandle.current().pid() + SOCKET_ENDING);
        Files.deleteIfExists(socket);
        ServerSocketChannel server =
                ServerSocketChannel.open(StandardProtocolFamily.UNIX).bind(UnixDomainSocketAddress.of(socket));
        Thread thread = new Thread(() -> serve(server, jvm), "assay-agent");
        thread.setDaemon(true);
        thread.start();
    }

    private static void serve(ServerSocketChannel server, AgentCalls jvm) {
        while (server.isOpen()) {
            try (SocketChannel client = server.accept()) {
                String call = new String(Channels.newInputStream(client).readAllBytes(), UTF_8);
                Channels.newOutputStream(client).write(answer(call, jvm).getBytes(UTF_8));
            } catch (IOException gone) {
                // The caller has stopped waiting.
            }
        }
    }

    private static String answer(String call, AgentCalls jvm) throws IOException {
        String[] nameAndArgument = call.split(" ", 2);
        Method method = Stream.of(AgentCalls.class.getMethods())
                .filter(each -> each.getName().equals(nameAndArgument[0]))
                .findFirst()
                .orElseThrow(() -> new IOException("no such call"));
        try {
            Object result = method.getParameterCount() == 0
                    ? method.invoke(jvm)
                    : method.invoke(jvm, Json.read(nameAndArgument[1], method.getParameterTypes()[0]));
            // These are JSON as they are, and loading the library would slow the service's start.
            return method.getReturnType().isPrimitive() ? String.valueOf(result) : Json.line(result);
        } catch (ReflectiveOperationException e) {
            return FAILED + Objects.requireNonNullElse(e.getCause(), e);
        }
    }
}
