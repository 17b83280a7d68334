package dev.docket.http;

import jakarta.ws.rs.HttpMethod;
import java.io.IOException;
import java.lang.reflect.AnnotatedElement;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.platform.commons.support.ReflectionSupport;

/** Every route, written as in {@code GET /v1/groups/x}. */
final class Routes {
    /** The routes for readers and submitters that refuse a caller who may read only one tenant's jobs. */
    static final Set<String> SHOWING_EVERY_TENANT =
            Set.of("GET /v1/groups/x/snapshot", "GET /v1/groups/x/history", "GET /v1/kubernetes");

    private Routes() {}

    /** From the manual, so that the annotations are checked against something other than themselves. */
    static Map<String, String> promisedRoles() throws IOException {
        Map<String, String> roles = new TreeMap<>();
        Stream.of("decisions", "explanations").forEach(path -> roles.put("POST /v1/" + path, "reader"));
        Stream.of("", "/revisions", "/revisions/x", "/revisions/x/rules", "/revisions/x/diff", "/shadow")
                .forEach(path -> roles.put("GET /v1/rules" + path, "reader"));
        Stream.of(
                        "GET /v1/kubernetes",
                        "GET /console/data/caller",
                        "GET /console/data/groups/x",
                        "GET /console/data/groups/x/ended",
                        "GET /console/data/groups/x/ended-counts",
                        "GET /console/data/groups/x/policy",
                        "GET /console/data/groups/x/trends",
                        "GET /console/data/groups/x/past",
                        "POST /console/data/groups/x/dry-run",
                        "POST /console/data/what-if")
                .forEach(route -> roles.put(route, "reader"));
        Stream.of("dry-run/nodes", "dry-run/node-edit", "dry-run/policy", "node-edit")
                .forEach(path -> roles.put("POST /console/data/groups/x/" + path, "admin"));
        Stream.of("reload", "rollback", "overrule").forEach(path -> roles.put("POST /v1/rules/" + path, "admin"));
        Pattern.compile("(?m)^\\| `([A-Z]+) (/\\S*)` \\| (\\w+) \\|")
                .matcher(Files.readString(Path.of("docs/api/groups.md")))
                .results()
                .forEach(row -> roles.put(route(row.group(1), "/v1/groups" + row.group(2)), row.group(3)));
        return roles;
    }

    static List<String> served() {
        return ReflectionSupport.streamAllClassesInPackage(
                        "dev.docket.http", type -> true, name -> !name.matches(".*(IT|Test)(\\$.*)?"))
                .flatMap(type -> Stream.of(type.getDeclaredMethods()))
                .flatMap(method -> Stream.of(method.getAnnotations())
                        .map(annotation -> annotation.annotationType().getAnnotation(HttpMethod.class))
                        .filter(Objects::nonNull)
                        .map(verb -> route(verb.value(), pathOf(method.getDeclaringClass()) + "/" + pathOf(method))))
                .toList();
    }

    private static String pathOf(AnnotatedElement element) {
        var path = element.getAnnotation(jakarta.ws.rs.Path.class);
        return path == null ? "" : path.value();
    }

    private static String route(String method, String template) {
        return method + " "
                + template.replaceAll("\\{[^}]*}", "x").replaceAll("/+", "/").replaceAll("/$", "");
    }
}
