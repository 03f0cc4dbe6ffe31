package example.soak;

import java.io.EOFException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.locks.LockSupport;

/** A client that sends bytes to an echo server one at a time, and reconnects when its connection breaks. */
public final class Outbox implements AutoCloseable {
    public enum Flaw {
        NONE,
        /** What was in flight when the connection broke is neither sent again nor failed. */
        FORGETS_IN_FLIGHT,
        NEVER_RECONNECTS
    }

    private final InetSocketAddress server;
    private final Flaw flaw;
    private final BlockingQueue<CompletableFuture<Integer>> queue = new LinkedBlockingQueue<>();
    private final Thread sender = new Thread(this::keepConnected);

    public Outbox(InetSocketAddress server, Flaw flaw) {
        this.server = server;
        this.flaw = flaw;
        sender.setDaemon(true);
        sender.start();
    }

    /** A server for it, which serves until it is closed. */
    public static ServerSocket echoServer() throws IOException {
        ServerSocket server = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
        Thread acceptor = new Thread(() -> {
            while (!server.isClosed()) {
                try (Socket peer = server.accept()) {
                    peer.getInputStream().transferTo(peer.getOutputStream());
                } catch (IOException cut) {
                    // On to the next connection.
                }
            }
        });
        acceptor.setDaemon(true);
        acceptor.start();
        return server;
    }

    public CompletableFuture<Integer> send() {
        CompletableFuture<Integer> reply = new CompletableFuture<>();
        queue.add(reply);
        return reply;
    }

    public int queued() {
        return queue.size();
    }

    @Override
    public void close() {
        sender.interrupt();
    }

    private void keepConnected() {
        do {
            try (Socket socket = new Socket(server.getAddress(), server.getPort())) {
                drain(socket);
            } catch (IOException offline) {
                LockSupport.parkNanos(500_000);
            }
        } while (flaw != Flaw.NEVER_RECONNECTS && !sender.isInterrupted());
    }

    /** With nothing to send, it sends a heartbeat, and so notices a cut. */
    private void drain(Socket socket) throws IOException {
        while (!sender.isInterrupted()) {
            CompletableFuture<Integer> next = flaw == Flaw.FORGETS_IN_FLIGHT ? queue.poll() : queue.peek();
            socket.getOutputStream().write(1);
            int echo = socket.getInputStream().read();
            if (echo < 0) {
                throw new EOFException();
            }
            if (next != null) {
                if (flaw != Flaw.FORGETS_IN_FLIGHT) {
                    queue.remove();
                }
                next.complete(echo);
            }
            LockSupport.parkNanos(200_000);
        }
    }
}
