package dev.capstile.gateway.door.acp;

import dev.capstile.gateway.contract.JsonTrees;
import dev.capstile.internal.scope.file.PathResolver;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The arguments of {@code permission/move}. A request does not say which path is the source. */
final class MoveArguments {
  /** Each folder is paired with each path, so this keeps the number of needs small. */
  private static final int MAX_PATHS_WITH_A_FOLDER = 8;

  private MoveArguments() {}

  /** Empty if the paths do not tell where everything would land. */
  static ObjectNode of(List<String> paths, Path sessionFolder) {
    ObjectNode args = JsonTrees.object();
    ArrayNode all = args.putArray("paths");
    paths.forEach(all::add);
    List<Path> resolved;
    try {
      resolved =
          paths.stream()
              .map(path -> PathResolver.resolve(sessionFolder, path).path())
              .distinct()
              .toList();
    } catch (IllegalArgumentException e) {
      return args; // The gate refuses that path, and records why.
    }
    List<Path> folders = resolved.stream().filter(Files::isDirectory).toList();
    if (resolved.size() < 2 || (!folders.isEmpty() && resolved.size() > MAX_PATHS_WITH_A_FOLDER)) {
      return JsonTrees.object();
    }
    for (Path folder : folders) {
      args.withArrayProperty("folders").add(folder.toString());
      // What is moved into a folder keeps its name there.
      resolved.stream()
          .filter(path -> !path.equals(folder) && path.getFileName() != null)
          .filter(Files::exists)
          .forEach(path -> all.add(folder.resolve(path.getFileName()).toString()));
    }
    return args;
  }
}
