package dev.docket.policytest;

import dev.docket.format.Field;
import dev.docket.format.Fields;
import dev.docket.format.Findings;
import dev.docket.format.Input;
import dev.docket.format.Keys;
import dev.docket.format.Printable;
import dev.docket.format.SnapshotReader;
import dev.docket.model.BadInput;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;

/** Reads one test file, and the snapshots and policies that it refers to. */
final class TestFileReader {
    private static final Keys FILE = new Keys("tests");
    private static final Keys TEST = new Keys("name", "given", "snapshot", "policy", "expect");

    private final Path file;
    private final Findings findings = new Findings();
    private final Instant now = Instant.now();

    TestFileReader(Path file) {
        this.file = file;
    }

    List<PolicyTest> read() {
        Field root = Field.root(Input.of(file), findings);
        Field list = root.fields(FILE).get("tests");
        List<PolicyTest> tests = list.each(this::test);
        findings.throwIfErrors();
        if (tests.isEmpty()) {
            throw new BadInput(List.of(list.problem("needs at least one test")));
        }
        return tests;
    }

    private PolicyTest test(Field field) {
        Fields test = field.fields(TEST);
        Field snapshot = snapshot(test);
        Field policy = test.get("policy").isAbsent() ? snapshot.peek("policy") : test.get("policy");
        return new PolicyTest(
                file,
                field.line(),
                test.get("name").text("unnamed"),
                SnapshotReader.readPart(inlineOrFile(snapshot), policy.isAbsent() ? null : inlineOrFile(policy), now),
                test.get("expect").required().each(Expectation::read));
    }

    private static Field snapshot(Fields test) {
        Field given = test.get("given");
        Field snapshot = test.get("snapshot");
        if (snapshot.isAbsent()) {
            return given.required();
        }
        if (!given.isAbsent()) {
            snapshot.error("cannot stand beside given; a test has one snapshot");
        }
        return snapshot;
    }

    /** Text names a file, unless it has the look of a document. */
    private Field inlineOrFile(Field field) {
        String name = field.isText() ? field.text("") : "";
        if (name.isEmpty() || name.contains("\n") || name.contains("{") || name.contains(": ")) {
            return field;
        }
        try {
            return Field.root(Input.of(file.resolveSibling(name.replace('\\', '/'))), findings);
        } catch (BadInput | InvalidPathException e) {
            field.error(Printable.of(String.valueOf(e.getMessage())));
            return field.emptied();
        }
    }
}
