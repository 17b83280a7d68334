import dev.docket.api.Json;
import dev.docket.http.OpenApi;
import dev.docket.http.ResourceClasses;
import java.util.ArrayList;
import java.util.List;

/** Prints the OpenAPI description with the console's own routes added, from which the console's types are generated. */
final class ConsoleApi {
    public static void main(String[] args) {
        List<Class<?>> resources = new ArrayList<>(ResourceClasses.PUBLIC);
        resources.addAll(ResourceClasses.OF_THE_CONSOLE);
        System.out.println(Json.text(new OpenApi().describe(resources)));
    }
}
