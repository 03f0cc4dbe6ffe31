package dispatch;

import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.websocketx.TextWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketServerProtocolHandler.HandshakeComplete;

/** The server's end of one connection. */
final class Session extends SimpleChannelInboundHandler<Object> {
    private final Dispatcher dispatcher;
    private final Channel channel;

    Session(Dispatcher dispatcher, Channel channel) {
        this.dispatcher = dispatcher;
        this.channel = channel;
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
        if (event instanceof HandshakeComplete) {
            Runnable watcher = this::announceSwitch;
            dispatcher.watch(watcher);
            channel.closeFuture().addListener(closed -> dispatcher.unwatch(watcher));
        }
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, Object message) {
        if (message instanceof TextWebSocketFrame request) {
            channel.writeAndFlush(new TextWebSocketFrame(dispatcher.answer(request.text())));
        } else {
            channel.close();
        }
    }

    /** Takes no more requests from a client that is not reading its replies. */
    @Override
    public void channelWritabilityChanged(ChannelHandlerContext context) {
        channel.config().setAutoRead(channel.isWritable());
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        channel.close();
    }

    private void announceSwitch() {
        channel.writeAndFlush(new TextWebSocketFrame(new Envelope(0, "stale", "prices").text()));
    }
}
