package dev.docket.kube;

import static dev.docket.kube.Manifests.gpus;
import static dev.docket.kube.Manifests.node;
import static dev.docket.kube.Manifests.pod;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.docket.format.access.SignOnReader;
import dev.docket.format.access.SignOnSettings;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.Probe;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.rbac.ClusterRole;
import io.fabric8.kubernetes.api.model.rbac.PolicyRule;
import io.fabric8.kubernetes.api.model.rbac.Role;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@EnabledIfSystemProperty(
        named = "kube.tests",
        matches = "true",
        disabledReason = "needs a control plane, Helm and promtool")
class ChartIT {
    private static final Path RESOURCES =
            Path.of("src/test/resources/kubernetes").toAbsolutePath();
    private static final String EVERY_OPTION = "--values=" + RESOURCES.resolve("every-option.yaml");
    private static final Pattern METRIC = Pattern.compile("\\b(docket|jvm|process)_\\w+");

    private static Site site;

    @BeforeAll
    static void start() throws Exception {
        site = new Site();
        site.define("servicemonitors.monitoring.coreos.com", "prometheusrules.monitoring.coreos.com");
        site.admin.namespaces().withName("docket").edit(namespace -> {
            namespace.getMetadata().getLabels().put("pod-security.kubernetes.io/enforce", "restricted");
            return namespace;
        });
    }

    @AfterAll
    static void stop() {
        site.close();
    }

    @Test
    void helmFindsNoFault() throws Exception {
        assertThat(Chart.helm(site.lab, List.of("lint", "--strict"))).contains("0 chart(s) failed");
        assertThat(Chart.helm(site.lab, List.of("lint", "--strict"), EVERY_OPTION))
                .contains("0 chart(s) failed");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            replicas=2                                          | need database.existingSecret
            replicas=2,observe=true,database.existingSecret=db  | takes no Lease
            observeSchedulers={volcano}                         | needs observe=true
            policy=x,existingConfigMaps.policy=own              | not both
            persistence.existingClaim=c,persistence.enabled=false | is not used
            obsrve=true                                         | obsrve
            keepHistory=week                                    | keepHistory
            rules.team=text                                     | team
            tokens.extra[0].token=in-the-clear                  | sha256
            oidc.existingSecret=client                          | needs issuer, clientId and roles
            oidc.settings.clientSecret=in-the-clear             | clientSecret
            """)
    void valuesThatCannotWorkAreRefused(String values, String complaint) {
        assertThatThrownBy(() -> Chart.render(site.lab, "--set=" + values)).hasMessageContaining(complaint);
    }

    @Test
    void writesTheFileThatSingleSignOnReads() throws Exception {
        Chart chart = Chart.render(site.lab, EVERY_OPTION);
        Path file = site.lab.write(
                "oidc.yaml",
                chart.named(ConfigMap.class, "docket-oidc").getData().get("oidc.yaml"));
        SignOnSettings settings = SignOnReader.read(file);

        assertThat(chart.pod().getSpec().getContainers().get(0).getArgs())
                .contains("--oidc=/etc/docket/oidc/oidc.yaml");
        assertThat(chart.tree("Deployment").findValue("projected").findValuesAsText("path"))
                .map(file::resolveSibling)
                .containsExactly(settings.clientSecretFile(), settings.caFile());
    }

    @Test
    void theApiServerTakesEveryObjectAndARestrictedNamespaceTakesThePod() throws Exception {
        install("full-docket", EVERY_OPTION);
        install("small-docket", "--set=persistence.storageClass=fast");
        for (String release : List.of("full-docket", "small-docket")) {
            PodSpec spec = deployment(release).getSpec().getTemplate().getSpec();
            Pod pod = new PodBuilder()
                    .withNewMetadata()
                    .withName(release)
                    .withNamespace("docket")
                    .endMetadata()
                    .withSpec(spec)
                    .build();
            assertThat(site.admin.resource(pod).dryRun().create()).isNotNull();
        }
        assertThat(site.admin
                        .persistentVolumeClaims()
                        .inNamespace("docket")
                        .list()
                        .getItems())
                .map(claim -> claim.getMetadata().getName())
                .contains("small-docket-data")
                .doesNotContain("full-docket-data");
    }

    @Test
    void anUpgradeKeepsTheTokensAndChangesThePolicyWithoutARestart() throws Exception {
        install("kept-docket");
        Map<String, String> tokens = tokensOf("kept-docket");
        install("kept-docket", "--set-json=policy={\"Options\": {\"params\": {\"large\": 10000000}}}");
        assertThat(tokensOf("kept-docket")).isEqualTo(tokens);
        assertThat(site.admin
                        .configMaps()
                        .inNamespace("docket")
                        .withName("kept-docket-policy")
                        .get()
                        .getData()
                        .get("policy.yaml"))
                .contains("10000000")
                .doesNotContain("volcano");
        assertThat(deployment("kept-docket").getMetadata().getGeneration()).isOne();
    }

    @Test
    void anUpgradeTurnsAnObserverIntoASchedulerWithDataOfItsOwn() throws Exception {
        install("trial-docket", "--set=observe=true,observeSchedulers={volcano}");
        assertThat(argumentsOf("trial-docket"))
                .contains("--observe", "--observe-scheduler=volcano", "--data=/var/lib/docket/observer");
        install("trial-docket", "--reuse-values", "--set=observe=false", "--set-json=observeSchedulers=[]");
        assertThat(argumentsOf("trial-docket"))
                .contains("--data=/var/lib/docket/scheduler")
                .noneMatch(argument -> argument.startsWith("--observe"));
        assertThat(site.admin
                        .rbac()
                        .roles()
                        .inNamespace("mindx-dl")
                        .withName("trial-docket-noded")
                        .get())
                .as("the right to read NodeD's reports, as their namespace exists")
                .isNotNull();
    }

    @Test
    void aSchedulerAndAnObserverAnswerTheirProbesAndExposeWhatTheDashboardAndAlertsRead() throws Exception {
        String observe = "--set=serviceMonitor.enabled=true,observe=true,observeSchedulers={docket}";
        install("observing-docket", observe);
        Chart observing = Chart.render(site.lab, observe);
        assertThat(rules(observing)).flatMap(PolicyRule::getVerbs).containsOnly("list", "watch");
        Chart scheduling =
                Chart.render(site.lab, "--set=serviceMonitor.enabled=true,shadowRules.next\\.drl=package docket;");
        Container observer = new Container(site, observing, site.kubeconfigOf("docket", "observing-docket"));
        Container scheduler = new Container(site, scheduling, site.kubeconfig);
        try {
            assertProbesAnswer(observing, observer);
            assertProbesAnswer(scheduling, scheduler);
            site.awaitLog(observer.process, "Observing the pods of docket");
            site.create(node("g", gpus(1), ""), pod("first", gpus(1), "", ""), pod("second", gpus(1), "", ""));
            site.awaitBound("first");
            site.awaitReason("second", "no-room");

            for (String file : List.of("files/dashboard.json", "files/alerts.yaml")) {
                for (String metric : metricsIn(file)) {
                    Pattern sample = Pattern.compile("(?m)^" + metric + "[{ ]");
                    site.await(
                            metric + " of " + file,
                            () -> sample.matcher(scrape(scheduling, scheduler) + scrape(observing, observer))
                                    .find());
                }
            }

            Map<String, String> tokens = Container.decoded(scheduling.named(Secret.class, "docket-tokens"));
            assertThat(scheduler.call("GET", "/v1/groups/kubernetes", "").statusCode())
                    .isEqualTo(401);
            assertThat(scheduler
                            .call("POST", "/v1/rules/reload", tokens.get("reader-token"))
                            .statusCode())
                    .isEqualTo(403);
            assertThat(scheduler
                            .call("POST", "/v1/rules/reload", tokens.get("admin-token"))
                            .statusCode())
                    .isEqualTo(200);
            assertThat(site.logs()).doesNotContain("forbidden");
        } finally {
            site.lab.kill(observer.process);
            site.lab.kill(scheduler.process);
        }
    }

    @Test
    void theAlertsFireWhenTheyShouldAndTheDashboardsQueriesParse() throws Exception {
        assertThat(promtool("test", RESOURCES.resolve("alerts.test.yaml"))).contains("SUCCESS");

        Chart chart = Chart.render(site.lab, EVERY_OPTION);
        JsonNode alerts = chart.tree("PrometheusRule").path("spec");
        assertThat(alerts.findValuesAsText("expr"))
                .isNotEmpty()
                .allMatch(query -> query.contains("namespace=\"docket\""));
        assertThat(promtool("check", site.lab.write("alerts.json", alerts.toString())))
                .contains("SUCCESS");

        String dashboard =
                chart.named(ConfigMap.class, "docket-dashboard").getData().get("docket.json");
        List<Map<String, String>> queries = new ArrayList<>();
        for (String query : Manifests.YAML.unmarshal(dashboard, JsonNode.class).findValuesAsText("expr")) {
            queries.add(Map.of("record", "query" + queries.size(), "expr", query.replace("$__rate_interval", "5m")));
        }
        String asRules =
                Manifests.YAML.asJson(Map.of("groups", List.of(Map.of("name", "dashboard", "rules", queries))));
        assertThat(queries).isNotEmpty();
        assertThat(promtool("check", site.lab.write("queries.json", asRules))).contains("SUCCESS");
    }

    @Test
    void thePlainManifestsGiveTheSameRightsAndRunTheSameImageAsSafely() throws Exception {
        Chart rights = Chart.read(Path.of("native/kubernetes/rbac.yaml"));
        assertThat(rights.access())
                .usingRecursiveComparison()
                .ignoringFields("metadata.labels")
                .ignoringCollectionOrder()
                .isEqualTo(site.chart.access());

        Chart scheduler = Chart.read(Path.of("native/kubernetes/scheduler.yaml"));
        scheduler
                .objects()
                .forEach(object -> site.admin.resource(object).dryRun().create());
        PodSpec plain = scheduler.pod().getSpec();
        PodSpec charts = site.chart.pod().getSpec();
        assertThat(plain)
                .usingRecursiveComparison()
                .comparingOnlyFields("serviceAccountName", "priorityClassName", "securityContext")
                .isEqualTo(charts);
        assertThat(plain.getContainers().get(0))
                .usingRecursiveComparison()
                .comparingOnlyFields("image", "env", "securityContext")
                .isEqualTo(charts.getContainers().get(0));
    }

    private static void assertProbesAnswer(Chart chart, Container docket) throws Exception {
        var container = chart.pod().getSpec().getContainers().get(0);
        for (Probe probe :
                List.of(container.getStartupProbe(), container.getReadinessProbe(), container.getLivenessProbe())) {
            String path = probe.getHttpGet().getPath();
            assertThat(probe.getHttpGet().getPort().getStrVal())
                    .isEqualTo(container.getPorts().get(0).getName());
            site.await(path + " to answer", () -> docket.call("GET", path, "").statusCode() == 200);
        }
    }

    /** Calls what the ServiceMonitor names, with the token that it names. */
    private static String scrape(Chart chart, Container docket) throws Exception {
        JsonNode endpoint = chart.tree("ServiceMonitor").at("/spec/endpoints/0");
        JsonNode credentials = endpoint.at("/authorization/credentials");
        String token = Container.decoded(
                        chart.named(Secret.class, credentials.path("name").asText()))
                .get(credentials.path("key").asText());
        return docket.call("GET", endpoint.path("path").asText(), token).body();
    }

    private static void install(String release, String... options) throws Exception {
        Chart.helm(
                site.lab,
                List.of("upgrade", "--install", "--kubeconfig=" + site.controlPlane.kubeconfig(), release),
                options);
    }

    private static Deployment deployment(String release) {
        return site.admin
                .apps()
                .deployments()
                .inNamespace("docket")
                .withName(release)
                .get();
    }

    private static List<String> argumentsOf(String release) {
        return deployment(release)
                .getSpec()
                .getTemplate()
                .getSpec()
                .getContainers()
                .get(0)
                .getArgs();
    }

    private static Map<String, String> tokensOf(String release) {
        return Container.decoded(site.admin
                .secrets()
                .inNamespace("docket")
                .withName(release + "-tokens")
                .get());
    }

    private static Stream<PolicyRule> rules(Chart chart) {
        return Stream.concat(
                        chart.all(ClusterRole.class).map(ClusterRole::getRules),
                        chart.all(Role.class).map(Role::getRules))
                .flatMap(List::stream);
    }

    private static List<String> metricsIn(String file) throws Exception {
        return METRIC.matcher(Files.readString(Chart.FOLDER.resolve(file)))
                .results()
                .map(MatchResult::group)
                .distinct()
                .toList();
    }

    private static String promtool(String verb, Path rules) throws Exception {
        return site.lab.run(Site.program("promtool"), Map.of(), verb, "rules", rules.toString());
    }
}
