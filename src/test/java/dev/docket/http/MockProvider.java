package dev.docket.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.docket.api.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import org.apache.commons.codec.digest.DigestUtils;
import org.jose4j.jwk.JsonWebKeySet;
import org.jose4j.jwk.RsaJsonWebKey;
import org.jose4j.jwk.RsaJwkGenerator;
import org.jose4j.jws.JsonWebSignature;
import org.jose4j.lang.JoseException;

/**
 * An OpenID Connect provider on loopback, with the one client {@link #CLIENT}. It insists on the client's secret, on PKCE and on
 * codes being used once. A test can change its key, end its sessions and make it fail.
 */
public final class MockProvider implements AutoCloseable {
    public static final String CLIENT = "docket";
    public static final String CLIENT_SECRET = "secret-of-the-client";

    /** The claims of those who can sign in, by name. */
    public final Map<String, Map<String, Object>> accounts = new ConcurrentHashMap<>();

    public final AtomicInteger renewals = new AtomicInteger();
    /** Null for a public client. */
    public volatile String secret = CLIENT_SECRET;

    public volatile boolean away;

    /** Takes calls, and never answers them. */
    public volatile boolean hangs;

    public volatile int lifeInSeconds = 3600;

    private final HttpServer server;
    private final Map<String, Map<String, String>> requestsByCode = new ConcurrentHashMap<>();
    private final Map<String, String> usersByRefreshToken = new ConcurrentHashMap<>();
    private volatile RsaJsonWebKey key = newKey();

    public MockProvider() throws IOException {
        this(HttpServer.create());
    }

    private MockProvider(HttpServer server) throws IOException {
        this.server = server;
        server.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/realm/", this::answer);
        server.start();
    }

    static MockProvider with(SSLContext tls) throws IOException {
        HttpsServer server = HttpsServer.create();
        server.setHttpsConfigurator(new HttpsConfigurator(tls));
        return new MockProvider(server);
    }

    /** Plain HTTP goes by the name localhost, which a browser takes for another site than the server's 127.0.0.1. */
    public String issuer() {
        return (server instanceof HttpsServer ? "https://127.0.0.1:" : "http://localhost:")
                + server.getAddress().getPort() + "/realm";
    }

    /** Writes the file for {@code --oidc}, with claims named as Keycloak names them. */
    public Path settingsIn(Path folder, String more) throws IOException {
        Files.writeString(folder.resolve("client-secret"), CLIENT_SECRET + "\n");
        return Files.writeString(folder.resolve("oidc.yaml"), """
                issuer: %s
                clientId: %s
                %s
                claims: {user: preferred_username, roles: realm_access.roles, tenant: team}
                roles:
                  - {value: docket-admin, role: admin}
                  - {value: docket-submitter, role: submitter}
                  - {value: docket-limited-submitter, role: submitter, reads: tenant}
                  - {value: docket-reader, role: reader, tenant: "*"}
                  - {value: docket-limited-reader, role: reader}
                %s
                """.formatted(
                        issuer(), CLIENT, secret == null ? "" : "clientSecretFile: client-secret", more));
    }

    /** Of a user in the team vision who has this role of {@link #settingsIn}, without its prefix. */
    public static Map<String, Object> claims(String user, String role) {
        return new HashMap<>(Map.of(
                "sub",
                "id-of-" + user,
                "preferred_username",
                user,
                "team",
                "vision",
                "realm_access",
                Map.of("roles", List.of("offline_access", "docket-" + role))));
    }

    /** The given claims take the place of the usual ones. */
    public String token(Map<String, Object> claims) {
        long now = Instant.now().getEpochSecond();
        Map<String, Object> all =
                new HashMap<>(Map.of("iss", issuer(), "aud", CLIENT, "iat", now - 600, "exp", now + lifeInSeconds));
        all.putAll(claims);
        all.values().removeIf(Objects::isNull);
        var signature = new JsonWebSignature();
        signature.setPayload(Json.text(all));
        signature.setAlgorithmHeaderValue("RS256");
        signature.setKeyIdHeaderValue(key.getKeyId());
        signature.setKey(key.getPrivateKey());
        try {
            return signature.getCompactSerialization();
        } catch (JoseException e) {
            throw new IllegalStateException(e);
        }
    }

    public void changeKey() {
        key = newKey();
    }

    public void endSessions() {
        usersByRefreshToken.clear();
    }

    public boolean hasSessionOf(String user) {
        return usersByRefreshToken.containsValue(user);
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void answer(HttpExchange call) throws IOException {
        if (hangs) {
            return;
        }
        Map<String, String> query = form(call.getRequestURI().getRawQuery());
        switch (away ? "" : call.getRequestURI().getPath().substring("/realm/".length())) {
            case ".well-known/openid-configuration" ->
                json(
                        call,
                        200,
                        Map.of(
                                "issuer", issuer(),
                                "jwks_uri", issuer() + "/keys",
                                "authorization_endpoint", issuer() + "/authorize",
                                "token_endpoint", issuer() + "/token",
                                "end_session_endpoint", issuer() + "/sign-out"));
            case "keys" -> send(call, 200, "application/json", new JsonWebKeySet(key).toJson());
            case "authorize" ->
                send(call, 200, "text/html", accountsPage(call.getRequestURI().getRawQuery()));
            case "choose" -> redirect(call, query.get("redirect_uri") + "?state=" + query.get("state") + choice(query));
            case "token" -> grant(call, form(new String(call.getRequestBody().readAllBytes(), UTF_8)));
            case "sign-out" -> {
                String claims = new String(
                        Base64.getUrlDecoder().decode(query.get("id_token_hint").split("\\.", -1)[1]), UTF_8);
                usersByRefreshToken.values().removeIf(user -> claims.contains("id-of-" + user));
                redirect(call, query.get("post_logout_redirect_uri"));
            }
            default -> send(call, 503, "text/plain", "away");
        }
    }

    private String accountsPage(String query) {
        return Stream.concat(accounts.keySet().stream(), Stream.of("Cancel"))
                .map(user -> "<p><a href='choose?%s&user=%s'>%s</a>".formatted(query, user, user))
                .collect(Collectors.joining("", "<link rel=icon href=data:,>", ""));
    }

    private String choice(Map<String, String> request) {
        if (!accounts.containsKey(request.get("user"))) {
            return "&error=access_denied";
        }
        String code = UUID.randomUUID().toString();
        requestsByCode.put(code, request);
        return "&code=" + code;
    }

    private void grant(HttpExchange call, Map<String, String> form) throws IOException {
        String basic = "Basic " + Base64.getEncoder().encodeToString((CLIENT + ":" + secret).getBytes(UTF_8));
        boolean known = secret == null
                ? CLIENT.equals(form.get("client_id"))
                : basic.equals(call.getRequestHeaders().getFirst("Authorization"));
        if (!known) {
            json(call, 401, Map.of("error", "invalid_client"));
            return;
        }
        Map<String, String> request = requestsByCode.remove(form.getOrDefault("code", ""));
        String user = request != null && answers(form, request)
                ? request.get("user")
                : usersByRefreshToken.remove(form.getOrDefault("refresh_token", ""));
        if (user == null) {
            json(call, 400, Map.of("error", "invalid_grant"));
            return;
        }
        Map<String, Object> claims = new HashMap<>(accounts.get(user));
        if (request == null) {
            renewals.incrementAndGet();
        } else {
            claims.putIfAbsent("nonce", request.get("nonce"));
        }
        String refreshToken = UUID.randomUUID().toString();
        usersByRefreshToken.put(refreshToken, user);
        json(
                call,
                200,
                Map.of(
                        "token_type",
                        "Bearer",
                        "access_token",
                        "opaque",
                        "id_token",
                        token(claims),
                        "refresh_token",
                        refreshToken));
    }

    private static boolean answers(Map<String, String> form, Map<String, String> request) {
        String challenge = Base64.getUrlEncoder()
                .withoutPadding()
                .encodeToString(DigestUtils.sha256(form.getOrDefault("code_verifier", "")));
        return challenge.equals(request.get("code_challenge"))
                && request.get("redirect_uri").equals(form.get("redirect_uri"));
    }

    private static Map<String, String> form(String encoded) {
        return Stream.ofNullable(encoded)
                .flatMap(text -> Stream.of(text.split("&")))
                .map(pair -> pair.split("=", 2))
                .collect(Collectors.toMap(pair -> pair[0], pair -> URLDecoder.decode(pair[1], UTF_8)));
    }

    private static void redirect(HttpExchange call, String location) throws IOException {
        call.getResponseHeaders().set("Location", location);
        send(call, 302, "text/plain", "moved");
    }

    private static void json(HttpExchange call, int status, Map<String, String> body) throws IOException {
        send(call, status, "application/json", Json.text(body));
    }

    private static void send(HttpExchange call, int status, String type, String body) throws IOException {
        try (call) {
            byte[] bytes = body.getBytes(UTF_8);
            call.getResponseHeaders().set("Content-Type", type);
            call.sendResponseHeaders(status, bytes.length);
            call.getResponseBody().write(bytes);
        }
    }

    private static RsaJsonWebKey newKey() {
        try {
            RsaJsonWebKey key = RsaJwkGenerator.generateJwk(2048);
            key.setKeyId(UUID.randomUUID().toString());
            return key;
        } catch (JoseException e) {
            throw new IllegalStateException(e);
        }
    }
}
