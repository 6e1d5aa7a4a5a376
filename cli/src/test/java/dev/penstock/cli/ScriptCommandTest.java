package dev.penstock.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScriptCommandTest {
    @TempDir
    Path directory;

    @Test
    void printsTheResultAsJsonAndReadsOnlyWhenAllowed() throws Exception {
        Files.writeString(Files.createDirectory(directory.resolve("in")).resolve("a.txt"), "é \"x\"");
        Files.writeString(directory.resolve("job.js"), """
                function map(job, list) { list.addIdsListTask('files', job.services.listFiles()); }
                function reduce(job, task) {
                  return {text: job.services.readText(task.props.listOfIds[0]), id: BigInt(job.params.id)};
                }
                """);
        Shell shell = new Shell(directory);
        assertThat(shell.run("penstock run --allow-read in --param id=9007199254740993 job.js")
                        .out())
                .isEqualTo("[{\"text\":\"é \\\"x\\\"\",\"id\":9007199254740993}]\n");
        Shell.Result refused = shell.run("penstock run job.js");
        assertThat(refused.status()).isEqualTo(1);
        assertThat(refused.err()).contains("job.js line 1", "listFiles").doesNotContain("\tat ");
    }
}
