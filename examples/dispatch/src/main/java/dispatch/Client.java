package dispatch;

import io.netty.bootstrap.Bootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.codec.http.HttpClientCodec;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.websocketx.TextWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketClientProtocolConfig;
import io.netty.handler.codec.http.websocketx.WebSocketClientProtocolHandler;
import io.netty.handler.codec.http.websocketx.WebSocketClientProtocolHandler.ClientHandshakeStateEvent;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** Asks a server for quotes. When the connection is lost it makes another, and asks again for what is unanswered. */
public final class Client implements AutoCloseable {
    private record Call(Envelope request, CompletableFuture<Long> price) {}

    private final EventLoopGroup loop = new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory());
    private final Map<Integer, Call> unanswered = new ConcurrentHashMap<>();
    private final AtomicInteger ids = new AtomicInteger();
    private final InetSocketAddress server;
    private volatile Optional<Channel> upgraded = Optional.empty();

    public Client(InetSocketAddress server) {
        this.server = server;
        connect();
    }

    public CompletableFuture<Long> quote(Order order) {
        Call call = new Call(new Envelope(ids.incrementAndGet(), "quote", order.json()), new CompletableFuture<>());
        unanswered.put(call.request().id(), call);
        send(call);
        return call.price();
    }

    public int unanswered() {
        return unanswered.size();
    }

    @Override
    public void close() {
        loop.shutdownGracefully(0, 1, TimeUnit.SECONDS).syncUninterruptibly();
        unanswered.values().forEach(call -> call.price().cancel(false));
    }

    private void send(Call call) {
        upgraded.ifPresent(channel ->
                channel.writeAndFlush(new TextWebSocketFrame(call.request().text())));
    }

    private void connect() {
        WebSocketClientProtocolConfig upgrade = WebSocketClientProtocolConfig.newBuilder()
                .webSocketUri("ws://" + server.getHostString() + ":" + server.getPort() + "/")
                .build();
        new Bootstrap()
                .group(loop)
                .channel(NioSocketChannel.class)
                .handler(new ChannelInitializer<Channel>() {
                    @Override
                    protected void initChannel(Channel channel) {
                        channel.pipeline()
                                .addLast(new HttpClientCodec(), new HttpObjectAggregator(1024))
                                .addLast(new WebSocketClientProtocolHandler(upgrade), new Replies());
                        channel.closeFuture().addListener(closed -> reconnect());
                    }
                })
                .connect(server);
    }

    private void reconnect() {
        if (!loop.isShuttingDown()) {
            loop.schedule(this::connect, 5, TimeUnit.MILLISECONDS);
        }
    }

    private final class Replies extends SimpleChannelInboundHandler<TextWebSocketFrame> {
        @Override
        public void userEventTriggered(ChannelHandlerContext context, Object event) {
            if (event == ClientHandshakeStateEvent.HANDSHAKE_COMPLETE) {
                upgraded = Optional.of(context.channel());
                unanswered.values().forEach(Client.this::send);
            }
        }

        @Override
        protected void channelRead0(ChannelHandlerContext context, TextWebSocketFrame frame) throws Refused {
            Envelope reply = Envelope.parse(frame.text());
            // A notice has no call, nor has the second reply to a request that was sent twice.
            Call call = unanswered.remove(reply.id());
            if (call != null && reply.kind().equals("price")) {
                call.price().complete(Long.valueOf(reply.body()));
            } else if (call != null) {
                call.price().completeExceptionally(new Refused(reply.body()));
            }
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            context.close();
        }
    }
}
