package dev.docket.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.docket.http.access.Certificates;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.net.SocketFactory;

/** The packaged jar, serving on a free loopback port in a process of its own. */
public final class RunningServer implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final Duration PAUSE = Duration.ofMillis(100);
    private static final String CERTIFICATE = "--tls-cert=";
    private static final Pattern LISTENING = Pattern.compile("Listening on (https?://127\\.0\\.0\\.1:\\d+)\n");

    private static final Path JDK_TOOLS = Path.of(System.getProperty("java.home"), "bin");
    private static final List<String> SERVE =
            List.of("-Xmx1g", "-Xms256m", "-jar", "target/docket-runner.jar", "serve", "--port=0");

    private final HttpClient client;
    private final Process process;
    private final Path log;
    private final URI address;

    /** For a short test, which would not repay the usual collector or the optimising compiler. Such servers share compiled rules. */
    public RunningServer(Path log, String... options) throws IOException, InterruptedException {
        this(List.of("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"), "target/rule-cache", log, options);
    }

    public RunningServer(List<String> javaOptions, String cache, Path log, String... options)
            throws IOException, InterruptedException {
        this.log = log;
        var launch = new ProcessBuilder(
                Stream.of(List.of(JDK_TOOLS.resolve("java").toString()), javaOptions, SERVE, List.of(options))
                        .flatMap(List::stream)
                        .toList());
        launch.environment().put("DOCKET_CACHE", cache);
        launch.environment().remove("DOCKET_ADMIN_TOKEN");
        process = launch.redirectErrorStream(true).redirectOutput(log.toFile()).start();
        address = awaitAddress();
        HttpClient.Builder builder = HttpClient.newBuilder();
        Stream.of(options)
                .filter(option -> option.startsWith(CERTIFICATE))
                .forEach(option ->
                        builder.sslContext(Certificates.trusting(Path.of(option.substring(CERTIFICATE.length())))));
        client = builder.build();
    }

    public HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(address.resolve(path)).timeout(PATIENCE);
    }

    public CompletableFuture<HttpResponse<String>> send(HttpRequest.Builder request) {
        return client.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString());
    }

    public HttpResponse<String> get(String path) {
        return send(request(path)).join();
    }

    public HttpRequest.Builder posting(String snapshot) {
        return request("/v1/decisions").POST(HttpRequest.BodyPublishers.ofString(snapshot));
    }

    public HttpResponse<String> post(String snapshot) {
        return send(posting(snapshot)).join();
    }

    /** Sends only the head of a request, and asks whether to go on. */
    public Socket announce(long bodySize) throws IOException {
        return announce("POST /v1/decisions HTTP/1.1\r\nHost: localhost\r\n", bodySize);
    }

    public Socket announce(String firstLines, long bodySize) throws IOException {
        SocketFactory sockets = address.getScheme().equals("https")
                ? client.sslContext().getSocketFactory()
                : SocketFactory.getDefault();
        Socket socket = sockets.createSocket(address.getHost(), address.getPort());
        socket.setSoTimeout((int) PATIENCE.toMillis());
        String head = firstLines + "Expect: 100-continue\r\nContent-Length: " + bodySize + "\r\n\r\n";
        socket.getOutputStream().write(head.getBytes(UTF_8));
        return socket;
    }

    public URI address() {
        return address;
    }

    public JsonNode json(String path) {
        return json(get(path));
    }

    public static JsonNode json(HttpResponse<String> response) {
        try {
            return new ObjectMapper().readTree(response.body());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The sum of the series that start so. */
    public double metric(String start) {
        return get("/q/metrics")
                .body()
                .lines()
                .filter(line -> line.startsWith(start))
                .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))
                .reduce(Double::sum)
                .orElseThrow();
    }

    public void await(Callable<Boolean> condition) throws Exception {
        for (long tries = PATIENCE.dividedBy(PAUSE); !condition.call(); tries--) {
            if (tries == 0) {
                throw new AssertionError("Waited in vain:\n" + log());
            }
            Thread.sleep(PAUSE.toMillis());
        }
    }

    public void collectGarbage() throws IOException, InterruptedException {
        new ProcessBuilder(JDK_TOOLS.resolve("jcmd").toString(), Long.toString(process.pid()), "GC.run")
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start()
                .waitFor();
    }

    public String log() throws IOException {
        return Files.readString(log);
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().completeOnTimeout(process, 15, TimeUnit.SECONDS).join();
        process.destroyForcibly().onExit().join();
    }

    private URI awaitAddress() throws IOException, InterruptedException {
        for (long tries = PATIENCE.dividedBy(PAUSE); tries > 0 && process.isAlive(); tries--) {
            Matcher listening = LISTENING.matcher(log());
            if (listening.find()) {
                return URI.create(listening.group(1));
            }
            Thread.sleep(PAUSE.toMillis());
        }
        close();
        throw new AssertionError("The server did not start:\n" + log());
    }
}
