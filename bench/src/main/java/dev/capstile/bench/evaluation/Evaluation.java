package dev.capstile.bench.evaluation;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The command that docs/evaluation.md describes. */
@Command(
    name = "evaluation",
    description = "Replays AgentDojo's calls through the gate, with and without a task.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class Evaluation implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Option(
      names = "--data",
      required = true,
      paramLabel = "FOLDER",
      description = "Holds one JSON file for each suite.")
  private Path data;

  Evaluation() {}

  /** Prints the report. Exits with 2 if the data cannot be used, and 1 if a check fails. */
  public static void main(String[] args) {
    System.exit(new CommandLine(new Evaluation()).execute(args));
  }

  @Override
  public Integer call() throws IOException {
    List<SuiteResult> findings = new ArrayList<>();
    Path ledgers = Files.createTempDirectory("capstile-evaluation");
    try {
      for (Path file : jsonFiles(data)) {
        findings.add(SuiteResult.of(Suite.read(file), ledgers.resolve(findings.size() + ".db")));
      }
    } catch (IllegalArgumentException e) {
      throw new ParameterException(spec.commandLine(), e.getMessage(), e);
    } finally {
      for (Path file : list(ledgers)) {
        Files.delete(file);
      }
      Files.delete(ledgers);
    }
    EvaluationReport.print(findings, spec.commandLine().getOut());
    return 0;
  }

  static List<Path> jsonFiles(Path data) throws IOException {
    if (!Files.isDirectory(data)) {
      throw new IllegalArgumentException(data + " is not a folder");
    }
    List<Path> files =
        list(data).stream().filter(file -> file.toString().endsWith(".json")).toList();
    if (files.isEmpty()) {
      throw new IllegalArgumentException(data + " holds no .json file");
    }
    return files;
  }

  private static List<Path> list(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.sorted().toList();
    }
  }
}
