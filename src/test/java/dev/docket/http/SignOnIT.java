package dev.docket.http;

import static dev.docket.http.RunningServer.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.docket.Slow;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A server with single sign-on and no tokens file, as if behind a proxy at {@link #URL}, whose provider is away when it starts. */
@Slow
class SignOnIT {
    private static final String URL = "https://docket.example/gpu";
    private static final String ORIGIN = "https://docket.example";
    private static final String ADMIN_TOKEN = "the-token-of-the-operator";
    private static final String CALLER = "/console/data/caller";

    @TempDir
    private static Path root;

    private static MockProvider provider;
    private static RunningServer server;

    /** The cookies of one browser. */
    private final Map<String, String> cookies = new HashMap<>();

    @BeforeAll
    static void startWhileTheProviderIsAway() throws Exception {
        provider = new MockProvider();
        provider.away = true;
        server = new RunningServer(
                root.resolve("log"),
                "--demo",
                "--oidc=" + provider.settingsIn(root, "url: " + URL + "/\naudience: [docket-api]"),
                "--admin-token-file=" + Files.writeString(root.resolve("admin-token"), ADMIN_TOKEN));
        server.await(() -> server.log().contains("The sign-on provider " + provider.issuer() + " answers 503"));

        assertThat(server.get("/q/health/ready").statusCode()).isEqualTo(200);
        assertThat(location(server.get("/console/sign-in"))).isEqualTo("../?sign-in=unavailable");
        assertOnlyTheServersOwnTokenWorks();
    }

    @BeforeEach
    void reset() {
        provider.secret = MockProvider.CLIENT_SECRET;
        provider.away = false;
        provider.lifeInSeconds = 3600;
        provider.accounts.put("user", MockProvider.claims("user", "admin"));
    }

    @AfterAll
    static void stop() throws IOException {
        provider.close();
        try (RunningServer stopping = server) {
            assertThat(stopping.log()).doesNotContain("\tat ", "nternal fault", "eyJ", MockProvider.CLIENT_SECRET);
        }
    }

    @Test
    void theServerIsNotOpen() {
        assertThat(server.get("/v1/rules").statusCode()).isEqualTo(401);
        assertThat(json(bearing(apiToken(), CALLER)).path("open").asBoolean(true))
                .isFalse();
        HttpRequest.Builder reload = server.request("/v1/rules/reload").POST(BodyPublishers.noBody());
        assertThat(server.send(reload.header("Authorization", "Bearer " + apiToken()))
                        .join()
                        .statusCode())
                .isEqualTo(200);
    }

    @Test
    void anIdTokenIsNoBearerTokenWhereTheApiHasAnAudienceOfItsOwn() {
        assertThat(bearing(provider.token(provider.accounts.get("user")), CALLER)
                        .body())
                .contains("docket-api");
    }

    @Test
    void knownKeysOutlastAnOutageAndANewKeyTakesTheirPlace() throws Exception {
        String old = apiToken();
        server.await(() -> bearing(old, CALLER).statusCode() == 200);

        provider.away = true;
        provider.changeKey();
        assertThat(bearing(old, CALLER).statusCode()).isEqualTo(200);
        server.await(() -> bearing(apiToken(), CALLER).statusCode() == 503);
        assertOnlyTheServersOwnTokenWorks();

        provider.away = false;
        server.await(() -> bearing(apiToken(), CALLER).statusCode() == 200);
        assertThat(bearing(old, CALLER).statusCode()).isIn(401, 503);
        assertThat(signIn()).endsWith("done");
    }

    @Test
    void aStreamOfEventsEndsWithItsToken() throws Exception {
        provider.lifeInSeconds = -2;
        // On a busy machine the token may expire before the stream begins.
        server.await(() -> {
            HttpResponse<String> stream = bearing(apiToken(), "/v1/groups/demo/events?after=0");
            return stream.statusCode() == 200 && stream.body().contains("data: ");
        });
    }

    @Test
    void signsInWithPkceAndOutAtTheProviderToo() throws Exception {
        assertThat(location(browse("GET", "/console/sign-in")))
                .startsWith(provider.issuer() + "/authorize?")
                .contains("code_challenge_method=S256", "nonce=", "scope=openid+profile")
                .contains("redirect_uri=https%3A%2F%2Fdocket.example%2Fgpu%2Fconsole%2Fsigned-in");

        provider.accounts.put("leaver", MockProvider.claims("leaver", "reader"));
        HttpResponse<String> back = browse("GET", callback("leaver"));
        assertThat(location(back)).isEqualTo("../?sign-in=done");
        assertThat(back.headers().allValues("Set-Cookie"))
                .filteredOn(cookie -> cookie.startsWith("q_session"))
                .singleElement(InstanceOfAssertFactories.STRING)
                .containsIgnoringCase("HttpOnly")
                .contains("Secure", "SameSite=Lax", "Path=/gpu/");
        assertThat(browse("GET", CALLER).body()).contains("leaver", "reader");

        String next = json(browse("POST", "/console/sign-out", "Origin", ORIGIN))
                .path("next")
                .asText();
        assertThat(location(atProvider(next))).isEqualTo(URL + "/");
        assertThat(provider.hasSessionOf("leaver")).isFalse();
        assertThat(browse("GET", CALLER).statusCode()).isEqualTo(401);
    }

    @Test
    void aSessionCountsOnlyForTheConsolesOwnRequests() throws Exception {
        signIn();
        String cancel = "/v1/groups/demo/jobs/none/cancel";

        assertThat(browse("POST", cancel, "Origin", ORIGIN).statusCode()).isEqualTo(404);
        assertThat(browse("POST", cancel, "Origin", "https://other.example").statusCode())
                .isEqualTo(403);
        assertThat(browse("POST", cancel).statusCode()).isEqualTo(401);
        assertThat(browse("GET", CALLER, "Sec-Fetch-Site", "same-site").statusCode())
                .isEqualTo(401);
        assertThat(browse("POST", "/console/sign-out").statusCode()).isEqualTo(403);
        assertThat(location(browse("GET", "/console/sign-in", "Sec-Fetch-Site", "cross-site")))
                .isEqualTo("../");
        assertThat(browse("GET", CALLER, "Authorization", "Bearer a-token-that-nobody-has")
                        .statusCode())
                .isEqualTo(401);
        assertThat(browse("GET", CALLER).statusCode()).isEqualTo(200);
    }

    @Test
    void aRedirectCountsOnlyInTheBrowserThatBeganItAndWithItsNonce() throws Exception {
        String callback = callback("user");
        cookies.clear();
        assertThat(location(browse("GET", callback))).endsWith("stale");

        provider.accounts.get("user").put("nonce", "of-another-sign-in");
        assertThat(signIn()).endsWith("failed");
        assertThat(browse("GET", CALLER).statusCode()).isEqualTo(401);
        assertThat(server.log()).contains("A sign-in failed: the ID token");
    }

    @Test
    void aSessionFollowsTheProviderAndWaitsForItWhileItIsAway() throws Exception {
        // Such a token is renewed with every request, and is soon past the clocks' leeway.
        provider.lifeInSeconds = -2;
        server.await(() -> signIn().endsWith("done"));
        provider.accounts.put("user", MockProvider.claims("user", "reader"));
        server.await(() -> browse("GET", CALLER).body().contains("reader"));

        provider.away = true;
        server.await(() -> browse("GET", CALLER).body().contains("your session cannot be checked"));
        provider.away = false;
        provider.hangs = true;
        assertThat(browse("GET", CALLER).body()).contains("your session cannot be checked");
        provider.hangs = false;
        server.await(() -> browse("GET", CALLER).statusCode() == 200);

        provider.endSessions();
        server.await(() -> browse("GET", CALLER).body().contains("Your session has ended"));
        assertThat(json(browse("GET", "/console/session")).path("signedIn").asBoolean(true))
                .isFalse();
    }

    @Test
    void aSessionTooLargeForOneCookieIsKeptAndReplacedWhole() throws Exception {
        provider.accounts
                .get("user")
                .put(
                        "groups",
                        Stream.generate(() -> UUID.randomUUID().toString())
                                .limit(300)
                                .toList());
        signIn();
        assertThat(cookies).hasSizeGreaterThan(3);
        assertThat(browse("GET", CALLER).body()).contains("admin");

        provider.accounts.put("user", MockProvider.claims("user", "reader"));
        signIn();
        assertThat(cookies).hasSize(1);
        assertThat(browse("GET", CALLER).body()).contains("reader");
    }

    @Test
    void theLogTellsOfASecretThatTheProviderNoLongerTakes() throws Exception {
        provider.secret = "a-newer-secret";
        assertThat(signIn()).endsWith("failed");
        assertThat(server.log()).contains("invalid_client; check clientId and clientSecretFile");
    }

    @Test
    void aDamagedCookieEndsTheSession() {
        cookies.put("q_session_docket", "damaged");
        assertThat(browse("GET", CALLER).body()).contains("Your session has ended");
        assertThat(cookies).isEmpty();
    }

    private static void assertOnlyTheServersOwnTokenWorks() {
        HttpResponse<String> refused = bearing(apiToken(), CALLER);
        assertThat(refused.body()).contains("provider-unavailable");
        assertThat(refused.statusCode()).isEqualTo(503);
        assertThat(bearing(ADMIN_TOKEN, CALLER).statusCode()).isEqualTo(200);
    }

    private String signIn() throws Exception {
        return location(browse("GET", callback("user")));
    }

    /** Where the provider sends this browser once the user has signed in there, as the proxy would pass it on. */
    private String callback(String user) throws Exception {
        String page = location(browse("GET", "/console/sign-in"));
        return location(atProvider(page.replace("/authorize?", "/choose?user=" + user + "&")))
                .substring(URL.length());
    }

    private HttpResponse<String> browse(String method, String path, String... header) {
        HttpRequest.Builder request = server.request(path).method(method, BodyPublishers.noBody());
        if (header.length > 0) {
            request.headers(header);
        }
        request.header(
                "Cookie", cookies.entrySet().stream().map(Object::toString).collect(Collectors.joining("; ")));
        HttpResponse<String> response = server.send(request).join();
        for (String cookie : response.headers().allValues("Set-Cookie")) {
            String[] parts = cookie.split("[=;]", 3);
            cookies.compute(parts[0], (name, old) -> cookie.contains("Max-Age=0;") ? null : parts[1]);
        }
        return response;
    }

    private static HttpResponse<String> atProvider(String url) throws Exception {
        assertThat(url).startsWith(provider.issuer());
        return HttpClient.newHttpClient()
                .send(HttpRequest.newBuilder(URI.create(url)).build(), BodyHandlers.ofString());
    }

    private static String apiToken() {
        Map<String, Object> claims = MockProvider.claims("program", "admin");
        claims.put("aud", List.of("account", "docket-api"));
        return provider.token(claims);
    }

    private static HttpResponse<String> bearing(String token, String path) {
        return server.send(server.request(path).header("Authorization", "Bearer " + token))
                .join();
    }

    private static String location(HttpResponse<String> response) {
        return response.headers().firstValue("Location").orElseThrow(() -> new AssertionError(response.body()));
    }
}
