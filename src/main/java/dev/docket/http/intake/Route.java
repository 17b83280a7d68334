package dev.docket.http.intake;

import dev.docket.model.Grant.Role;
import jakarta.annotation.security.RolesAllowed;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.ws.rs.HttpMethod;
import jakarta.ws.rs.Path;
import java.lang.reflect.Method;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A resource method, as its annotations describe it, for what must be known before Quarkus has matched a request. */
public record Route(String method, String template, Pattern path, Role role, Method handler) {
    /** Leaves out methods that name no role: Quarkus denies those to everyone. */
    public static List<Route> allOf(BeanManager beans) {
        return beans.getBeans(Object.class).stream()
                .flatMap(bean -> allOf(bean.getBeanClass()))
                .toList();
    }

    public static Stream<Route> allOf(Class<?> resource) {
        return Stream.of(resource)
                .filter(type -> type.isAnnotationPresent(Path.class))
                .flatMap(type -> Stream.of(type.getDeclaredMethods()))
                .flatMap(method -> of(resource, method).stream())
                .sorted(Comparator.comparing(Route::template).thenComparing(Route::method));
    }

    public boolean isTenantScoped() {
        return handler.isAnnotationPresent(TenantScoped.class)
                || handler.getDeclaringClass().isAnnotationPresent(TenantScoped.class);
    }

    public boolean matches(String askedMethod, String askedPath) {
        return method.equals(askedMethod) && path.matcher(askedPath).matches();
    }

    private static Optional<Route> of(Class<?> resource, Method method) {
        String template = resource.getAnnotation(Path.class).value()
                + (method.isAnnotationPresent(Path.class)
                        ? "/" + method.getAnnotation(Path.class).value()
                        : "");
        Pattern path = Pattern.compile(template.replaceAll("\\{[^}]*}", "[^/]+") + "/?");
        RolesAllowed allowed =
                (method.isAnnotationPresent(RolesAllowed.class) ? method : resource).getAnnotation(RolesAllowed.class);
        List<String> roles = allowed == null ? List.of() : List.of(allowed.value());
        return Stream.of(method.getAnnotations())
                .map(annotation -> annotation.annotationType().getAnnotation(HttpMethod.class))
                .filter(Objects::nonNull)
                .flatMap(verb -> Stream.of(Role.values())
                        .filter(role -> roles.contains(role.word()))
                        .map(role -> new Route(verb.value(), template, path, role, method)))
                .findFirst();
    }
}
