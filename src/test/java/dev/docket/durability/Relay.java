package dev.docket.durability;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;

/** A network between two loopback ports, which can go silent in the middle of a message. */
final class Relay implements AutoCloseable {
    private final InetAddress loopback = InetAddress.getLoopbackAddress();
    private final ServerSocket entrance = new ServerSocket(0, 50, loopback);
    private final Queue<Socket> sockets = new ConcurrentLinkedQueue<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final AtomicLong allowance = new AtomicLong(Long.MAX_VALUE);

    Relay(int target) throws IOException {
        inBackground(() -> {
            while (true) {
                Socket near = entrance.accept();
                Socket far = new Socket(loopback, target);
                sockets.add(near);
                sockets.add(far);
                inBackground(() -> pass(near, far));
                inBackground(() -> far.getInputStream().transferTo(near.getOutputStream()));
            }
        });
    }

    int port() {
        return entrance.getLocalPort();
    }

    void goSilentAfter(long bytes) {
        allowance.set(bytes);
    }

    @Override
    public void close() throws IOException {
        entrance.close();
        for (Socket socket : sockets) {
            socket.close();
        }
        threads.shutdown();
    }

    private Void pass(Socket from, Socket to) throws IOException {
        byte[] bytes = new byte[1024];
        for (int count = 0; count >= 0; count = from.getInputStream().read(bytes)) {
            if (allowance.addAndGet(-count) >= 0) {
                to.getOutputStream().write(bytes, 0, count);
            }
        }
        return null;
    }

    private void inBackground(Callable<?> work) {
        var unused = threads.submit(work);
    }
}
