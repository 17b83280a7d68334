package dev.docket.http;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.docket.model.Decision;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class OpenApiTest {
    private static final JsonNode API = new OpenApi().describe(ResourceClasses.PUBLIC);

    @Test
    void describesEveryRouteOfTheApiOnce() throws IOException {
        List<String> described = API.path("paths")
                .propertyStream()
                .flatMap(path -> path.getValue()
                        .propertyStream()
                        .map(method -> method.getKey().toUpperCase(Locale.ROOT) + " "
                                + path.getKey().replaceAll("\\{\\w+}", "x")))
                .toList();

        assertThat(described)
                .containsExactlyInAnyOrderElementsOf(Routes.served().stream()
                        .filter(route -> route.contains(" /v1/"))
                        .toList());
        assertThat(API.findValuesAsText("operationId")).hasSameSizeAs(described).doesNotHaveDuplicates();
    }

    @Test
    void everyReferenceLeadsSomewhereAndEveryExampleIsShown() {
        List<String> references = API.findValuesAsText("$ref");

        assertThat(references)
                .noneMatch(reference -> API.at(reference.substring(1)).isMissingNode());
        assertThat(API.at("/components/examples").properties())
                .isNotEmpty()
                .allMatch(example -> references.contains("#/components/examples/" + example.getKey()));
    }

    @Test
    void aDecisionHasTheActionsOfTheModel() {
        assertThat(API.at("/components/schemas/Decision/properties/action/enum"))
                .map(JsonNode::asText)
                .containsExactlyElementsOf(Stream.of(Decision.Action.values())
                        .map(Decision.Action::word)
                        .toList());
    }
}
