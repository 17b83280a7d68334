package dev.docket.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.docket.cli.shell.Environment;
import dev.docket.cli.shell.ExitCode;
import dev.docket.http.OpenApi;
import dev.docket.http.ResourceClasses;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

/** What users' programs and rules are written against may grow, and never shrink. */
class PromisedNamesTest {
    private static final Path PROMISED = Path.of("src/test/resources/promised-names.txt");

    private static final JsonNode API = new OpenApi().describe(ResourceClasses.PUBLIC);

    @Test
    void noFlagExitCodeRouteFieldFactOrLibraryCallHasGone() throws IOException {
        SortedSet<String> present = new TreeSet<>();
        addCommand(DocketCommand.commands(new Environment(null, Path.of(""), null)), present);
        Stream.of(ExitCode.values()).forEach(code -> present.add("exit " + code.number + " " + code));
        addApi(present);
        addJava(present);
        List<String> promised = Files.readAllLines(PROMISED);

        assertThat(promised)
                .as("promised, and gone")
                .filteredOn(name -> !present.contains(name) && !isNestedField(name))
                .isEmpty();
        assertThat(present)
                .as("new, so add them to " + PROMISED)
                .filteredOn(name -> !promised.contains(name))
                .isEmpty();
    }

    private static void addCommand(CommandLine command, Set<String> names) {
        var spec = command.getCommandSpec();
        names.add(spec.qualifiedName());
        spec.options().stream()
                .filter(option -> !option.usageHelp() && !option.versionHelp())
                .flatMap(option -> Stream.of(option.names()))
                .forEach(flag -> names.add(spec.qualifiedName() + " " + flag));
        command.getSubcommands().values().forEach(subcommand -> addCommand(subcommand, names));
    }

    private static void addApi(Set<String> names) {

        for (var route : API.path("paths").properties()) {
            for (var operation : route.getValue().properties()) {
                if (operation.getValue().has("responses")) {
                    String call = operation.getKey().toUpperCase(Locale.ROOT) + " " + route.getKey();
                    names.add(call);
                    operation.getValue().path("parameters").forEach(parameter -> {
                        JsonNode named = parameter.has("$ref")
                                ? API.at(parameter.path("$ref").asText().substring(1))
                                : parameter;
                        if (named.path("in").asText().equals("query")) {
                            names.add(call + "?" + named.path("name").asText());
                        }
                    });
                }
            }
        }
        API.at("/components/schemas")
                .forEachEntry((name, schema) -> schema.path("properties")
                        .fieldNames()
                        .forEachRemaining(field -> names.add("field " + name + "." + field)));
    }

    /** Such as {@code field Job.roles.name}, which leads through the schemas that the fields refer to. */
    private static boolean isNestedField(String name) {
        String[] path = name.replaceFirst("^field ", "").split("\\.", -1);
        JsonNode schema = API.at("/components/schemas").path(path[0]);
        for (int step = 1; step < path.length; step++) {
            schema = mappingOf(schema).path("properties").path(path[step]);
        }
        return name.startsWith("field ") && schema.isObject();
    }

    private static JsonNode mappingOf(JsonNode schema) {
        if (schema.has("$ref")) {
            return mappingOf(API.at(schema.path("$ref").asText().substring(1)));
        }
        if (schema.has("oneOf")) {
            return mappingOf(schema.path("oneOf").path(0));
        }
        return schema.has("items") ? mappingOf(schema.path("items")) : schema;
    }

    private static void addJava(Set<String> names) {
        new ClassFileImporter()
                        .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
                        .importPackages("dev.docket.facts", "dev.docket.library")
                        .stream()
                        .map(JavaClass::reflect)
                        .filter(type -> Modifier.isPublic(type.getModifiers()))
                        .flatMap(type -> Stream.of(type.getDeclaredMethods()))
                        .filter(method -> Modifier.isPublic(method.getModifiers()) && !method.isSynthetic())
                        .forEach(method -> names.add("java %s.%s(%s): %s"
                                .formatted(
                                        method.getDeclaringClass().getSimpleName(),
                                        method.getName(),
                                        Stream.of(method.getParameterTypes())
                                                .map(Class::getSimpleName)
                                                .collect(Collectors.joining(", ")),
                                        method.getReturnType().getSimpleName())));
    }
}
