package dev.docket.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.docket.Effort;
import dev.docket.model.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OpeningTest {
    private static final int HEADER_BYTES = 8192;
    private static final int ENTRIES = 50;

    @TempDir
    Path folder;

    @Test
    void aDatabaseOfALaterReleaseIsRefusedAndLeftAsItIs() {
        String later = """
                INSERT INTO "docket_schema_history" VALUES (99, '99', 'later', 'SQL', 'V99__later.sql', 1, '', NOW(), 1, TRUE)""";
        try (Database database = Database.in(folder)) {
            append(database, 1);
            database.write(sql -> {
                sql.update(later);
                return true;
            });
        }
        for (int attempt = 0; attempt < 2; attempt++) {
            assertThatThrownBy(() -> Database.in(folder))
                    .isInstanceOf(BadInput.class)
                    .hasMessageContaining("was it last used by a later one?");
        }
    }

    @Test
    void aDamagedFileIsRefusedAndLeftAsItIs() throws IOException {
        byte[] whole = storeEntries();
        byte[] noise = new byte[whole.length];
        new Random(Effort.seed(1)).nextBytes(noise);
        byte[] headerAlone = Arrays.copyOf(whole, HEADER_BYTES);
        for (byte[] damaged : List.of(
                new byte[0], noise, Arrays.copyOf(whole, 100), headerAlone, Arrays.copyOf(headerAlone, whole.length))) {
            Files.write(file(), damaged);
            assertRefused(catchThrowable(this::entries), damaged);
        }
        Files.write(file(), whole);
        assertThat(entries()).hasSize(ENTRIES);
    }

    /** H2's layout depends on timing, and the end of the file may hold nothing but spare copies. */
    @Test
    void aFileThatIsCutShortIsRefusedUnlessNothingIsMissing() throws IOException {
        byte[] whole = storeEntries();
        for (int length = whole.length - 1; length > HEADER_BYTES; length = length * 3 / 4) {
            byte[] cut = Arrays.copyOf(whole, length);
            Files.write(file(), cut);
            try {
                assertThat(entries()).as("%d of %d bytes", length, whole.length).hasSize(ENTRIES);
            } catch (BadInput refusal) {
                assertRefused(refusal, cut);
            }
        }
    }

    @Test
    @Timeout(60)
    void closingInTheMidstOfCompactionLetsGoOfTheFile() {
        try (Database database = Database.in(folder)) {
            append(database, 1);
            while (Thread.getAllStackTraces().values().stream()
                    .flatMap(Arrays::stream)
                    .noneMatch(frame -> frame.getMethodName().equals("tidy"))) {
                LockSupport.parkNanos(2_000_000);
            }
        }
        assertThat(entries()).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "postgres://user:hunter2@127.0.0.1/db",
                "jdbc:postgresql://user:hunter2@127.0.0.1:5432/db",
                "jdbc:postgresql://127.0.0.1/db&password=hunter2",
                "jdbc:postgresql://127.0.0.1/db;user=u;Password=hunter2",
                "jdbc:postgresql://127.0.0.1/db?user=u?password=hunter2"
            })
    void aPasswordInTheWrongPlaceIsNotQuoted(String url) {
        assertThatThrownBy(() -> new Postgres(url))
                .isInstanceOf(BadInput.class)
                .hasMessageContaining("is not a URL such as")
                .hasMessageNotContaining("hunter2");
    }

    private Path file() {
        return folder.resolve("groups.mv.db");
    }

    private byte[] storeEntries() throws IOException {
        try (Database database = Database.in(folder)) {
            for (int seq = 1; seq <= ENTRIES; seq++) {
                append(database, seq);
            }
        }
        return Files.readAllBytes(file());
    }

    private List<LogRow> entries() {
        try (Database database = Database.in(folder)) {
            return database.read(sql -> new GroupTables(sql, "g").log().read(0, 99, JobSearch.ALL, 99));
        }
    }

    private void assertRefused(Throwable refusal, byte[] content) {
        assertThat(refusal)
                .as("%d bytes", content.length)
                .isInstanceOf(BadInput.class)
                .hasMessageContaining("groups.mv.db: cannot be opened: it is damaged");
        assertThat(file()).hasBinaryContent(content);
    }

    private static void append(Database database, long seq) {
        database.write(sql -> {
            new GroupTables(sql, "g").log().append(List.of(new LogRow(seq, "job", null, null, "{}")));
            return true;
        });
    }
}
