package dev.docket.format;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.networknt.schema.JsonSchema;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SpecVersion.VersionFlag;
import com.tngtech.archunit.core.domain.JavaField;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.docket.document.Fields;
import dev.docket.document.Keys;
import dev.docket.format.access.SignOnReader;
import dev.docket.format.access.TokensReader;
import dev.docket.policytest.PolicyTests;
import dev.docket.replay.gate.GateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.representer.Representer;
import org.yaml.snakeyaml.resolver.Resolver;

class SchemaTest {
    /** Bodies of requests are described in OpenAPI instead. */
    private static final Set<Class<?>> WITHOUT_SCHEMA = Set.of(
            Fields.class,
            GroupBodies.class,
            GroupSettings.class,
            NodeLists.class,
            SignOnReader.class,
            TokensReader.class);

    private static final ObjectMapper JSON =
            JsonMapper.builder().enable(JsonReadFeature.ALLOW_JAVA_COMMENTS).build();
    private static final JsonSchemaFactory VALIDATORS = JsonSchemaFactory.getInstance(VersionFlag.V7);
    private static final Map<Schema, JsonSchema> COMPILED = Stream.of(Schema.values())
            .collect(Collectors.toMap(schema -> schema, schema -> VALIDATORS.getSchema(schema.text())));

    @ParameterizedTest
    @EnumSource
    void isValidUnderTheValidatorsOwnCopyOfDraft7(Schema schema) throws IOException {
        JsonSchema draft = VALIDATORS.getSchema(SchemaLocation.of("classpath:draft-07/schema"));
        assertThat(draft.validate(JSON.readTree(schema.text()))).isEmpty();
    }

    @Test
    void hasExactlyTheKeysOfTheReaders() throws Exception {
        Set<Set<String>> ofReaders = new HashSet<>();
        for (var reader : new ClassFileImporter().importPackagesOf(Schema.class, PolicyTests.class, GateFiles.class)) {
            for (JavaField field : reader.getFields()) {
                if (field.getRawType().isEquivalentTo(Keys.class) && !WITHOUT_SCHEMA.contains(reader.reflect())) {
                    var constant = field.reflect();
                    constant.setAccessible(true);
                    ofReaders.add(Set.copyOf(((Keys) constant.get(null)).names()));
                }
            }
        }
        Set<Set<String>> ofSchemas = mappings().stream()
                .map(mapping -> mapping.propertyStream().map(Map.Entry::getKey).collect(Collectors.toSet()))
                .collect(Collectors.toSet());
        assertThat(ofSchemas).isNotEmpty().containsExactlyInAnyOrderElementsOf(ofReaders);
    }

    @Test
    void describesEveryKey() throws IOException {
        assertThat(mappings().stream().flatMap(JsonNode::propertyStream))
                .allMatch(key ->
                        key.getValue().has("description") || key.getValue().has("$ref"));
    }

    @ParameterizedTest
    @MethodSource
    void accepts(Path file) throws IOException {
        String text = Files.readString(file);
        JsonNode document = file.toString().endsWith(".json") ? JSON.readTree(text) : yaml(text);
        Schema schema = document.has("limits")
                ? Schema.GATE
                : document.has("tests") ? Schema.TEST : document.has("nodes") ? Schema.SNAPSHOT : Schema.POLICY;
        assertThat(COMPILED.get(schema).validate(document)).isEmpty();
    }

    static List<Path> accepts() throws IOException {
        List<Path> files = new ArrayList<>();
        for (String folder : List.of("policies", "src/test/resources/cases", "src/main/resources/dev/docket/starter")) {
            try (Stream<Path> tree = Files.walk(Path.of(folder))) {
                tree.filter(file -> file.toString().matches(".*\\.(json|ya?ml)"))
                        .forEach(files::add);
            }
        }
        files.add(Path.of("src/test/resources/inputs/past-snapshot.yaml"));
        return files;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SNAPSHOT | {nodes: [{cpu: 1}]}
            SNAPSHOT | {jobs: [{id: a, replica: 2}]}
            SNAPSHOT | {jobs: [{id: a, kind: batch}]}
            SNAPSHOT | {jobs: [{id: a, resources: {cpu: -1}}]}
            SNAPSHOT | {jobs: [{id: a, after: [{job: b, outcome: done}]}]}
            SNAPSHOT | {ended: [{id: a}]}
            SNAPSHOT | {usage: [{tenant: t}]}
            POLICY   | {Options: {victims: cheapest}}
            POLICY   | {Options: {reservations: [{name: r}]}}
            POLICY   | {QueueStrategy: fifo, TaskRules: []}
            POLICY   | {ResourceRule: {DefaultPriority: P10}}
            TEST     | {tests: [{expect: []}]}
            GATE     | {limits: {}}
            GATE     | {limits: {meanWait: 20}}
            GATE     | {per: team, limits: {neverStarted: 0}}
            TEST     | {tests: [{given: {}, expect: [{action: launch}]}]}
            """)
    void refuses(Schema schema, String document) {
        assertThat(COMPILED.get(schema).validate(yaml(document))).isNotEmpty();
    }

    /** The schema of test files holds those of snapshots and policies. */
    private static List<JsonNode> mappings() throws IOException {
        return Stream.of(JSON.readTree(Schema.TEST.text()), JSON.readTree(Schema.GATE.text()))
                .flatMap(SchemaTest::mappingsIn)
                .toList();
    }

    private static Stream<JsonNode> mappingsIn(JsonNode part) {
        return Stream.concat(
                Stream.ofNullable(part.get("properties")), part.valueStream().flatMap(SchemaTest::mappingsIn));
    }

    /** As editors read YAML, where a time is text. */
    private static JsonNode yaml(String text) {
        Resolver withoutTimes = new Resolver() {
            @Override
            public void addImplicitResolver(Tag tag, Pattern pattern, String first, int limit) {
                if (!tag.equals(Tag.TIMESTAMP)) {
                    super.addImplicitResolver(tag, pattern, first, limit);
                }
            }
        };
        LoaderOptions loading = new LoaderOptions();
        loading.setMaxAliasesForCollections(Integer.MAX_VALUE);
        DumperOptions dumping = new DumperOptions();
        Yaml yaml = new Yaml(new SafeConstructor(loading), new Representer(dumping), dumping, loading, withoutTimes);
        return JSON.valueToTree(yaml.load(text));
    }
}
