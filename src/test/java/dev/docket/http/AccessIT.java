package dev.docket.http;

import static dev.docket.cli.InProcess.docket;
import static dev.docket.http.RunningServer.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.docket.cli.Outcome;
import dev.docket.http.access.Tls;
import dev.docket.http.intake.HttpProblem;
import java.io.IOException;
import java.net.Socket;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPairGenerator;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * One server with tokens, single sign-on and TLS. Each token of the file is its holder's name and {@link #SECRET}. A holder whose
 * name begins with {@link #SIGNED} gets a token of the provider instead.
 */
class AccessIT {
    private static final String SECRET = "-0123456789abcdef";
    private static final String NOBODY = "";
    private static final String SIGNED = "oidc:";
    private static final List<String> ROLES = List.of("reader", "submitter", "admin");
    private static final String TOKENS = """
            tokens:
              - {name: reader, role: reader, token: reader%1$s}
              - {name: submitter, role: submitter, token: submitter%1$s}
              - {name: admin, role: admin, token: admin%1$s}
              - {name: limited-reader, role: reader, token: limited-reader%1$s, tenant: vision}
              - {name: limited-submitter, role: submitter, token: limited-submitter%1$s, tenant: vision, reads: tenant}
              - {name: team, role: submitter, token: team%1$s, tenant: vision, kinds: [task], highestPriority: P3}
              - {name: modest, role: submitter, token: modest%1$s, highestPriority: {ti-one: P6, pai: 4}}
            """.formatted(SECRET);

    private static final String TI_ONE = """
            policy:
              ResourceRule: {DefaultPriority: 5}
              Options: {protectedTags: [keep]}
              TaskRules: [{AttrRules: [{ValueType: Tag, Key: tier, Value: gold}], ScheduleRule: {Priority: 0}}]
            """;

    @TempDir
    private static Path root;

    private static Tls tls;
    private static MockProvider provider;
    private static final Map<String, String> signedTokens = new HashMap<>();
    private static RunningServer server;

    @BeforeAll
    static void start() throws Exception {
        tls = SelfSigned.in(root);
        provider = MockProvider.with(SelfSigned.serving(root));
        server = new RunningServer(
                root.resolve("log"),
                "--tokens=" + Files.writeString(root.resolve("tokens.yaml"), TOKENS),
                "--oidc=" + provider.settingsIn(root, "caFile: cert.pem"),
                "--admin-token-file=" + tokenFile("operator"),
                "--tls-cert=" + tls.certificate(),
                "--tls-key=" + tls.key(),
                "--allow-origin=https://docket.example");
        assertThat(call("admin", "PUT /v1/groups/ti", TI_ONE).statusCode()).isEqualTo(201);
        assertThat(call(
                                "admin",
                                "PUT /v1/groups/pai",
                                "{\"policy\": " + Files.readString(Path.of("policies/pai/fifo.json")) + "}")
                        .statusCode())
                .isEqualTo(201);
    }

    @AfterAll
    static void stop() throws IOException {
        provider.close();
        try (RunningServer stopping = server) {
            assertThat(stopping.log())
                    .doesNotContain("\tat ", "nternal fault", SECRET, MockProvider.CLIENT_SECRET, "eyJ");
        }
    }

    @Test
    void everyRouteHasARoleInTheManualAndRefusesStrangers() throws IOException {
        assertThat(Routes.served())
                .containsExactlyInAnyOrderElementsOf(Routes.promisedRoles().keySet());

        for (String route : Routes.served()) {
            assertRefused(probe(NOBODY, route), 401, "unauthorized");
            assertRefused(probe("stranger", route), 401, "unauthorized");
            assertRefused(probe(SIGNED + "stranger", route), 403, "forbidden");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "reader, reader",
        "submitter, submitter",
        "admin, admin",
        "operator, admin",
        "limited-reader, reader",
        "limited-submitter, submitter",
        "oidc:reader, reader",
        "oidc:submitter, submitter",
        "oidc:admin, admin",
        "oidc:limited-reader, reader",
        "oidc:limited-submitter, submitter"
    })
    void everyRouteAdmitsItsRoleAndThoseAboveIt(String holder, String held) throws IOException {
        Routes.promisedRoles().forEach((route, role) -> {
            HttpResponse<String> response = probe(holder, route);
            if (ROLES.indexOf(held) < ROLES.indexOf(role)) {
                assertRefused(response, 403, "forbidden");
                assertThat(response.body()).as(route).contains("needs the role " + role);
            } else if (holder.contains("limited") && Routes.SHOWING_EVERY_TENANT.contains(route)) {
                assertRefused(response, 403, "forbidden");
                assertThat(response.body()).as(route).contains("only the jobs of the tenant");
            } else {
                assertThat(response.statusCode()).as(holder + " " + route).isIn(200, 400, 404);
                assertThat(response.body()).doesNotContain("Nothing answers");
            }
        });
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "GET /q/metrics",
                "GET /q/metrics/",
                "HEAD /v1/groups/ti/snapshot",
                "GET /v1/groups/ti/snapshot;a=b",
                "GET /v1/groups;a=b/ti/snapshot/",
                "GET /v1/groups/ti/snapshot/;a=b",
                "GET /v1/groups/ti/%73napshot",
                "GET /v1//groups/ti/snapshot",
                "GET /v1/groups/ti/snapshot%3Ba=b"
            })
    void noSpellingOfARouteGetsPastTheLimitToATenant(String route) {
        assertThat(probe("limited-reader", route).statusCode()).isIn(403, 404);
    }

    @Test
    void aMissingAWrongAndAnExpiredTokenEachGetTheirOwnWords() {
        Map.of(
                        "Basic " + SECRET,
                        "holds no bearer token",
                        "Bearer short",
                        "does not know this token; a token is 16 to 1,024",
                        "Bearer stranger" + SECRET,
                        "does not know this token.",
                        "Bearer " + signed("exp", 1_000_000),
                        "has expired",
                        "Bearer " + signed("exp", null),
                        "lacks the claim exp",
                        "Bearer " + signed("nbf", Instant.now().getEpochSecond() + 1800),
                        "not valid yet",
                        "Bearer " + signed("aud", "account"),
                        "whose audience is \\\"docket\\\"",
                        "Bearer " + signed("aud", null),
                        "not meant for this server",
                        "Bearer " + signed("iss", provider.issuer() + "-2"),
                        "does not have the issuer")
                .forEach((header, words) -> assertUnauthorized(header, words));
        assertThat(probe(NOBODY, "GET /v1/rules").body()).contains("This needs a token");
    }

    @Test
    void onlyTheProvidersSignatureCounts() {
        String[] reader = tokenOf(SIGNED + "reader").split("\\.", -1);
        String[] admin = tokenOf(SIGNED + "admin").split("\\.", -1);
        String unsigned = Base64.getUrlEncoder().withoutPadding().encodeToString("{\"alg\":\"none\"}".getBytes(UTF_8));

        assertUnauthorized("Bearer " + admin[0] + "." + admin[1] + "." + reader[2], "not signed with a key of");
        assertUnauthorized("Bearer " + admin[0] + "." + admin[1] + ".", "signed");
        assertUnauthorized("Bearer " + unsigned + "." + admin[1] + ".", "signed");
        assertUnauthorized("Bearer eyJ.a.b", "signed");
        assertUnauthorized("Bearer " + signed("typ", "Refresh"), "signed for this use");
    }

    @Test
    void claimsGiveAJobItsUserAndTenant() {
        assertThat(call(SIGNED + "submitter", "POST /v1/groups/ti/jobs", "{id: signed, user: other}")
                        .body())
                .contains("\"user\":\"submitter\"", "\"tenant\":\"vision\"");
        assertRefused(
                call(SIGNED + "submitter", "POST /v1/groups/ti/jobs", "{id: t, tenant: speech}"), 403, "forbidden");
        assertThat(probe(SIGNED + "stranger", "GET /v1/rules").body()).contains("has no role", "docket-stranger");
    }

    @Test
    void aCommandSendsATokenWithHundredsOfGroups() throws IOException {
        List<String> groups =
                Stream.generate(() -> UUID.randomUUID().toString()).limit(500).toList();
        Path file = Files.writeString(root.resolve("long.token"), signed("groups", groups));

        assertThat(docket().run(
                                "rules",
                                "status",
                                "--server",
                                server.address(),
                                "--token-file",
                                file,
                                "--ca-file",
                                tls.certificate())
                        .exitCode())
                .isZero();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            team      | ti  | {id: a, priority: 3}                | 201 | "tenant":"vision"
            team      | ti  | {id: b, tenant: speech}             | 403 | tenant
            team      | ti  | {id: c, kind: service}              | 403 | kind service
            team      | ti  | {id: d, priority: 2}                | 403 | P2 (own)
            team      | ti  | {id: e, tags: {tier: gold}}         | 403 | P0 (tag)
            team      | ti  | {id: p, priority: 3, preemptible: false} | 403 | preemptible
            team      | pai | {id: f, priority: 1}                | 403 | no highestPriority
            modest    | ti  | {id: g}                             | 403 | P5 (default)
            modest    | ti  | {id: h, priority: 6}                | 201 | "id":"h"
            modest    | pai | {id: i, priority: 4}                | 201 | "id":"i"
            modest    | pai | {id: j, priority: 5}                | 403 | 5 (own)
            submitter | ti  | {id: k, tags: {tier: gold}}         | 201 | "id":"k"
            submitter | ti  | {id: l, queuedAt: 2020-01-01T00:00:00Z} | 403 | queuedAt
            admin     | ti  | {id: m, queuedAt: 2020-01-01T00:00:00Z} | 201 | 2020-01-01
            submitter | ti  | {id: n, user: admin}                | 201 | "user":"submitter"
            operator  | ti  | {id: o}                             | 201 | "user":"admin"
            submitter | ti  | {id: q, history: {evictions: 3}}    | 403 | history
            submitter | ti  | {id: r, tags: {KEEP: x}}            | 403 | protected tag
            admin     | ti  | {id: s, user: ann, tags: {keep: x}} | 201 | "user":"ann"
            """)
    void aSubmitterKeepsToItsLimits(String holder, String group, String job, int status, String text) {
        String jobs = "/v1/groups/" + group + "/jobs";
        HttpResponse<String> response = call(holder, "POST " + jobs, job);

        assertThat(response.body()).contains(text);
        assertThat(response.statusCode()).isEqualTo(status);
        assertThat(probe("reader", "GET " + jobs + "/" + job.split("[ ,}]", -1)[1])
                        .statusCode())
                .isEqualTo(status == 201 ? 200 : 404);
    }

    @Test
    void theLimitsHoldForChangesToo() {
        String jobs = "/v1/groups/ti/jobs";
        call("team", "POST " + jobs, "{id: own}");
        call("submitter", "POST " + jobs, "{id: other, tenant: speech}");

        assertRefused(call("team", "PATCH " + jobs + "/own", "{priority: 2}"), 403, "forbidden");
        assertRefused(call("team", "PATCH " + jobs + "/own", "{tags: {tier: gold}}"), 403, "forbidden");
        assertRefused(call("team", "PATCH " + jobs + "/other", "{priority: 9}"), 403, "forbidden");
        for (String change : List.of("finish", "cancel", "stopped", "shrunk")) {
            assertRefused(call("team", "POST " + jobs + "/other/" + change, ""), 403, "forbidden");
        }
        assertThat(call("team", "PATCH " + jobs + "/own", "{priority: 3}").statusCode())
                .isEqualTo(200);
        assertThat(call("team", "POST " + jobs + "/own/cancel", "").body()).contains("cancelled by team");
    }

    @Test
    void aPathThatIsSpeltOtherwiseNeedsTheSameRole() {
        assertRefused(probe("submitter", "POST /v1/rules/reload;a=b"), 403, "forbidden");
    }

    @ParameterizedTest
    @CsvSource({"/q/health/ready, 200", "/q/health/live, 200", "/q/openapi, 200", "/q/metrics, 401"})
    void healthAndTheDescriptionAreOpen(String path, int status) {
        assertThat(probe(NOBODY, "GET " + path).statusCode()).isEqualTo(status);
        assertThat(probe("reader", "GET " + path).statusCode()).isEqualTo(200);
    }

    @ParameterizedTest
    @CsvSource({
        "stranger, localhost, 401",
        "oidc:stranger, localhost, 403",
        "oidc:reader, localhost, 403",
        "oidc:admin, localhost, 100",
        "reader, localhost, 403",
        "admin, rebound.example, 403",
        "admin, localhost, 100"
    })
    void refusesByTheHeadWithoutWaitingForTheBody(String holder, String host, String status) throws IOException {
        String head = "POST /v1/rules/reload HTTP/1.1\r\nHost: %s\r\nAuthorization: Bearer %s\r\n";
        try (Socket socket = server.announce(head.formatted(host, tokenOf(holder)), 1 << 20)) {
            assertThat(new String(socket.getInputStream().readNBytes(12), UTF_8))
                    .isEqualTo("HTTP/1.1 " + status);
        }
    }

    @Test
    void takesOnlyItsOwnOriginAndTheNamedOne() {
        Map.of(server.address().toString(), 200, "https://docket.example", 200, "https://127.0.0.1:1", 403, "null", 403)
                .forEach((origin, status) -> assertThat(
                                server.send(as("admin", "/v1/rules").header("Origin", origin))
                                        .join()
                                        .statusCode())
                        .as(origin)
                        .isEqualTo(status));
    }

    @Test
    void followsEditsOfTheFileAndOutlivesABrokenOne() throws Exception {
        Path file = root.resolve("tokens.yaml");
        Files.writeString(file, TOKENS + "  - {name: late, role: reader, token: late" + SECRET + "}\n");
        server.await(() -> probe("late", "GET /v1/rules").statusCode() == 200);

        Files.writeString(file, TOKENS + "  - late" + SECRET + "\n");
        server.await(() -> server.log().contains(file + ":9"));
        assertThat(probe("late", "GET /v1/rules").statusCode()).isEqualTo(200);

        Files.writeString(file, TOKENS);
        server.await(() -> probe("late", "GET /v1/rules").statusCode() == 401);
    }

    @Test
    void commandsSendTheirTokenAndTrustTheGivenCertificate() throws IOException {
        String trust = "--ca-file=" + tls.certificate();

        assertThat(rules("status", "reader", trust).exitCode()).isZero();
        assertThat(rules("status", "stranger", trust).err())
                .contains("did not accept the token", "does not know this token");
        assertThat(rules("reload", "reader", trust).err()).contains("needs the role admin");
        assertThat(rules("reload", "admin", trust).exitCode()).isZero();
        assertThat(rules("status", "reader", "-o=json").err()).contains("no secure connection", "--ca-file");
    }

    @Test
    void doesNotStartWithTheKeyOfAnotherCertificate() throws Exception {
        byte[] other = KeyPairGenerator.getInstance("EC")
                .generateKeyPair()
                .getPrivate()
                .getEncoded();
        Path key = Files.writeString(root.resolve("other.pem"), SelfSigned.pem("PRIVATE KEY", other));
        int taken = server.address().getPort();

        assertThat(docket().run("serve", "--port", taken, "--tls-cert", tls.certificate(), "--tls-key", key)
                        .err())
                .contains(key + ": is not the key of the first certificate");
    }

    /** The body is broken and the group does not exist, so a call that is let in changes nothing. */
    private static HttpResponse<String> probe(String holder, String route) {
        return call(holder, route, route.startsWith("P") ? "[" : "");
    }

    private static HttpResponse<String> call(String holder, String route, String body) {
        String[] words = route.split(" ", 2);
        return server.send(as(holder, words[1]).method(words[0], BodyPublishers.ofString(body)))
                .join();
    }

    private static HttpRequest.Builder as(String holder, String path) {
        HttpRequest.Builder request = server.request(path);
        return holder.equals(NOBODY) ? request : request.header("Authorization", "Bearer " + tokenOf(holder));
    }

    private static String tokenOf(String holder) {
        return holder.startsWith(SIGNED)
                ? signedTokens.computeIfAbsent(
                        holder.substring(SIGNED.length()), role -> provider.token(MockProvider.claims(role, role)))
                : holder + SECRET;
    }

    /** An admin's token with one claim changed, or with null left out. */
    private static String signed(String claim, Object value) {
        Map<String, Object> claims = MockProvider.claims("admin", "admin");
        claims.put(claim, value);
        return provider.token(claims);
    }

    private static void assertUnauthorized(String authorization, String words) {
        HttpResponse<String> response = server.send(server.request("/v1/rules").header("Authorization", authorization))
                .join();
        assertRefused(response, 401, "unauthorized");
        assertThat(response.body()).contains(words).doesNotContain("eyJ");
    }

    private static void assertRefused(HttpResponse<String> response, int status, String type) {
        assertThat(response.statusCode())
                .as("%s: %s", response.request(), response.body())
                .isEqualTo(status);
        assertThat(response.headers().firstValue("Content-Type")).hasValue(HttpProblem.MEDIA_TYPE);
        assertThat(response.headers().firstValue("WWW-Authenticate").isPresent())
                .isEqualTo(status == 401);
        assertThat(json(response).path("type").asText()).isEqualTo("urn:docket:problem:" + type);
        assertThat(response.body()).doesNotContain(SECRET);
    }

    private static Outcome rules(String command, String holder, String option) throws IOException {
        return docket().run("rules", command, "--server", server.address(), "--token-file", tokenFile(holder), option);
    }

    private static Path tokenFile(String holder) throws IOException {
        return Files.writeString(root.resolve(holder + ".token"), holder + SECRET + "\n");
    }
}
