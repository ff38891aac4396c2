package dev.capstile.app.cli;

import dev.capstile.app.cli.common.ConfigOption;
import dev.capstile.app.wiring.Installation;
import dev.capstile.internal.config.ConfigurationFile;
import dev.capstile.internal.tool.GatedTool;
import dev.capstile.internal.tool.ToolSource;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** {@code --classes}, which shows a command the annotated tools of a Java program. */
final class ClassesOption {
  private static final List<String> BUILD_FILES =
      List.of("pom.xml", "build.gradle", "build.gradle.kts");
  private static final List<String> OUTPUT_FOLDERS =
      List.of("target/classes", "build/classes/java/main", "build/classes/kotlin/main");

  @Option(
      names = "--classes",
      paramLabel = "PATH",
      description =
          "A folder of classes, or a jar, with annotated tools; may be repeated (default: the output of the Maven or Gradle project that holds the configuration).")
  List<Path> paths = new ArrayList<>();

  /** Loads the configuration together with the tools in the classes. */
  Installation load(ConfigOption config) {
    Installation installation = config.load();
    List<Path> places = paths.isEmpty() ? outputOfProject(installation.file().folder()) : paths;
    return installation.withDeclared(AnnotatedTools.read(places));
  }

  /** The tools that a file maps or declares for a Java program. None of them can be run here. */
  static ToolSource toolsOf(ConfigurationFile file) {
    return ToolSource.of(
        file.frameworkMappings().byTool().entrySet().stream()
            .map(tool -> GatedTool.external(tool.getKey(), tool.getValue()))
            .toList());
  }

  private static List<Path> outputOfProject(Path folder) {
    Path project =
        folder.endsWith("src/main/resources") ? folder.resolve("../../..").normalize() : folder;
    return BUILD_FILES.stream().map(project::resolve).anyMatch(Files::exists)
        ? OUTPUT_FOLDERS.stream().map(project::resolve).filter(Files::isDirectory).toList()
        : List.of();
  }
}
