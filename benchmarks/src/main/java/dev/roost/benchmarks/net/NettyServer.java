package dev.roost.benchmarks.net;

import io.netty.bootstrap.Bootstrap;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.epoll.EpollDatagramChannel;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.epoll.EpollServerSocketChannel;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.DatagramPacket;
import io.netty.channel.socket.nio.NioDatagramChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.handler.ssl.SslHandler;
import io.netty.util.ReferenceCountUtil;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;

/** Netty's servers: pooled buffers, void promises, and one flush for each batch of reads. */
@SuppressWarnings("FutureReturnValueIgnored")
final class NettyServer {
    private static final byte[] HELLO = "hello".getBytes(StandardCharsets.US_ASCII);

    private NettyServer() {}

    static int start(boolean epoll, Protocol protocol) throws Exception {
        var group = new MultiThreadIoEventLoopGroup(1, epoll ? EpollIoHandler.newFactory() : NioIoHandler.newFactory());
        ChannelFuture bound = protocol == Protocol.UDP
                ? new Bootstrap()
                        .group(group)
                        .channel(epoll ? EpollDatagramChannel.class : NioDatagramChannel.class)
                        .handler(new Reply(protocol))
                        .bind(Server.LOOPBACK)
                : new ServerBootstrap()
                        .group(group)
                        .channel(epoll ? EpollServerSocketChannel.class : NioServerSocketChannel.class)
                        .option(ChannelOption.SO_BACKLOG, 4096)
                        .childOption(ChannelOption.TCP_NODELAY, true)
                        .childHandler(pipeline(protocol))
                        .bind(Server.LOOPBACK);
        return ((InetSocketAddress) bound.sync().channel().localAddress()).getPort();
    }

    private static ChannelHandler pipeline(Protocol protocol) throws Exception {
        Reply reply = new Reply(protocol);
        if (protocol != Protocol.TLS && protocol != Protocol.HTTP) {
            return reply;
        }
        SSLContext tls = protocol == Protocol.TLS ? Keys.context() : null;
        return new ChannelInitializer<>() {
            @Override
            protected void initChannel(Channel channel) {
                if (tls == null) {
                    channel.pipeline().addLast(new HttpServerCodec(), reply);
                } else {
                    SSLEngine engine = tls.createSSLEngine();
                    engine.setUseClientMode(false);
                    channel.pipeline().addLast(new SslHandler(engine), reply);
                }
            }
        };
    }

    @ChannelHandler.Sharable
    private static final class Reply extends ChannelInboundHandlerAdapter {
        private final Protocol protocol;

        Reply(Protocol protocol) {
            this.protocol = protocol;
        }

        @Override
        public void channelRead(ChannelHandlerContext context, Object message) {
            if (message instanceof DatagramPacket packet) {
                context.write(new DatagramPacket(packet.content(), packet.sender()), context.voidPromise());
            } else if (protocol != Protocol.HTTP) {
                context.write(message, context.voidPromise());
            } else {
                if (message instanceof LastHttpContent) {
                    var response = new DefaultFullHttpResponse(
                            HttpVersion.HTTP_1_1, HttpResponseStatus.OK, Unpooled.wrappedBuffer(HELLO));
                    response.headers()
                            .set(HttpHeaderNames.CONTENT_TYPE, "text/plain; charset=utf-8")
                            .setInt(HttpHeaderNames.CONTENT_LENGTH, HELLO.length);
                    context.write(response, context.voidPromise());
                }
                ReferenceCountUtil.release(message);
            }
        }

        @Override
        public void channelReadComplete(ChannelHandlerContext context) {
            context.flush();
        }

        @Override
        public void channelWritabilityChanged(ChannelHandlerContext context) {
            context.flush();
            context.channel().config().setAutoRead(context.channel().isWritable());
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            context.close();
        }
    }
}
