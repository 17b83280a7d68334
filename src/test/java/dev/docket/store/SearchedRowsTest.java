package dev.docket.store;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SearchedRowsTest {
    @Test
    void theEmbeddedDatabaseFindsThem(@TempDir Path folder) {
        try (Database database = Database.in(folder)) {
            SearchedRows.areFoundIn(database);
        }
    }
}
