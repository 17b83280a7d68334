package dev.docket.cli;

import static dev.docket.cli.InProcess.docket;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DocketCommandTest {
    private static final String SNAPSHOT = "{nodes: [{name: a}], jobs: [{id: j}]}";

    @Test
    void helpListsTheCommandsAndExitCodes() {
        Outcome help = docket().run("--help");

        assertThat(help.exitCode()).isZero();
        assertThat(help.out()).contains("decide", "test", "serve", "4   a policy test failed");
    }

    @Test
    void aCommandHasHelpOfItsOwn() {
        assertThat(docket().run("decide", "--help").out()).contains("SNAPSHOT", "--policy", "--rules");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            decid                           | did you mean decide?
            decide                          | SNAPSHOT
            decide - --polcy p              | did you mean --policy?
            decide - -o xml                 | 'xml'
            decide - --policy -             | only one document can come from standard input
            decide @nowhere.yaml            | @nowhere.yaml
            decide - --rules nowhere        | nowhere
            serve --port 70000              | from 0 to 65535
            serve --data pom.xml            | pom.xml is a file
            submit                          | give a job's FILE, or its --id
            submit python train.py          | goes after --
            submit job.yaml -- true         | not both
            submit -- nowhere.yaml          | nowhere.yaml: no such file
            submit --id j --env A=1         | need a COMMAND
            submit --env A -- true          | --env takes KEY=VALUE
            submit --idempotency-key= -- a  | ASCII
            update j                        | say what to change
            update j --time-limit +soon     | --time-limit: "+soon"
            submit - --devices 1            | not both
            submit -                        | <stdin>: is empty
            submit nowhere.yaml             | nowhere.yaml: no such file
            submit --id j --cpu=            | --cpu is empty
            submit --id j --tag a           | KEY=VALUE
            submit --id j --tag a= --tag a= | a twice
            queue --state done              | WAITING
            queue --limit 0                 | at least 1
            cancel                          | ID
            """)
    void badUsageExitsWithTwo(String arguments, String complaint) {
        Outcome outcome = docket().run((Object[]) arguments.split(" "));

        assertThat(outcome.exitCode()).isEqualTo(2);
        assertThat(outcome.err()).contains(complaint);
        assertThat(outcome.out()).isEmpty();
    }

    @Test
    void noCommandIsBadUsage() {
        Outcome outcome = docket().run();

        assertThat(outcome.exitCode()).isEqualTo(2);
        assertThat(outcome.err()).startsWith("Usage: docket");
    }

    @Test
    void anArgumentCannotSteerTheTerminal() {
        assertThat(docket().run("wipe\033[2J").err()).contains("wipe").doesNotContain("\033");
    }

    @Test
    void aFaultIsOneLine() {
        Outcome outcome = docket().reading(SNAPSHOT)
                .compilingWith(files -> {
                    throw new IllegalStateException("broken");
                })
                .run("decide", "-");

        assertThat(outcome.exitCode()).isEqualTo(1);
        assertThat(outcome.err())
                .hasLineCount(1)
                .startsWith("docket: internal fault")
                .contains("broken");
    }

    @Test
    void runningOutOfMemorySaysHowToAllowMore() {
        Outcome outcome = docket().reading(SNAPSHOT)
                .compilingWith(files -> {
                    throw new OutOfMemoryError();
                })
                .run("decide", "-");

        assertThat(outcome.exitCode()).isEqualTo(1);
        assertThat(outcome.err()).hasLineCount(1).contains("out of memory", "JAVA_OPTS=-Xmx");
    }

    @Test
    void aClosedPipeIsNoFailure() {
        assertThat(docket().reading(SNAPSHOT).writingTo(failing("Broken pipe")).run("decide", "-", "-o", "json"))
                .isEqualTo(new Outcome(0, "", ""));
    }

    @Test
    void aLostAnswerIsAFailure() {
        assertThat(docket().reading(SNAPSHOT)
                        .writingTo(failing("No space left"))
                        .run("decide", "-"))
                .isEqualTo(new Outcome(1, "", "docket: cannot write to standard output: No space left\n"));
    }

    private static OutputStream failing(String cause) {
        return new OutputStream() {
            @Override
            public void write(int b) throws IOException {
                throw new IOException(cause);
            }
        };
    }
}
