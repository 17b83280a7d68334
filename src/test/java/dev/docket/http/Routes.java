package dev.docket.http;

import com.tngtech.archunit.core.domain.JavaMethod;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import jakarta.ws.rs.HttpMethod;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Every route, written as in {@code GET /v1/groups/x}. */
final class Routes {
    private Routes() {}

    /** From the manual, so that the annotations are checked against something other than themselves. */
    static Map<String, String> promisedRoles() throws IOException {
        Map<String, String> roles = new TreeMap<>();
        Stream.of("decisions", "explanations").forEach(path -> roles.put("POST /v1/" + path, "reader"));
        Stream.of("", "/revisions", "/revisions/x", "/shadow")
                .forEach(path -> roles.put("GET /v1/rules" + path, "reader"));
        Stream.of("reload", "rollback").forEach(path -> roles.put("POST /v1/rules/" + path, "admin"));
        Pattern.compile("(?m)^\\| `([A-Z]+) (/\\S*)` \\| (\\w+) \\|")
                .matcher(Files.readString(Path.of("docs/groups.md")))
                .results()
                .forEach(row -> roles.put(route(row.group(1), "/v1/groups" + row.group(2)), row.group(3)));
        return roles;
    }

    static List<String> served() {
        return new ClassFileImporter()
                .importPackages("dev.docket.http").stream()
                        .flatMap(type -> type.getMethods().stream())
                        .flatMap(method -> method.getAnnotations().stream()
                                .flatMap(verb -> verb.getRawType().tryGetAnnotationOfType(HttpMethod.class).stream())
                                .map(verb -> route(verb.value(), pathOf(method))))
                        .toList();
    }

    private static String pathOf(JavaMethod method) {
        return method.getOwner().getAnnotationOfType(jakarta.ws.rs.Path.class).value() + "/"
                + method.tryGetAnnotationOfType(jakarta.ws.rs.Path.class)
                        .map(jakarta.ws.rs.Path::value)
                        .orElse("");
    }

    private static String route(String method, String template) {
        return method + " "
                + template.replaceAll("\\{[^}]*}", "x").replaceAll("/+", "/").replaceAll("/$", "");
    }
}
