package dev.capstile.gateway.sandbox;

import dev.capstile.internal.scope.Glob;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The system's programs and libraries, and the settings that they need. No rule has to give them.
 */
final class SystemFiles {
  /** Only parts of {@code /etc}, which also holds passwords and keys. */
  private static final String PATHS =
      """
      usr bin sbin lib lib32 lib64 libx32 nix/store gnu/store
      etc/alternatives etc/ld.so.cache etc/ld.so.conf etc/ld.so.conf.d etc/ld-musl-*
      etc/passwd etc/group etc/nsswitch.conf etc/hosts etc/host.conf etc/protocols etc/services
      etc/ssl/certs etc/ssl/cert.pem etc/ssl/openssl.cnf etc/ca-certificates etc/crypto-policies
      etc/pki/ca-trust etc/pki/java etc/pki/tls/certs etc/pki/tls/openssl.cnf
      etc/os-release etc/debian_version etc/localtime etc/timezone etc/mime.types etc/fonts
      etc/profile etc/profile.d etc/bash.bashrc etc/bashrc etc/inputrc etc/terminfo
      etc/gitconfig etc/java* etc/maven etc/python3* etc/perl etc/claude-code etc/codex
      """;

  /**
   * A working folder of such a name is the system's. Any other, like /usr/src/app, is a project.
   */
  private static final Pattern SYSTEM_NAME =
      Pattern.compile("usr|local|s?bin|lib(32|64|exec)?|share|include");

  private SystemFiles() {}

  /** Each as the segments of a scope. */
  static List<List<Glob>> scopes() {
    return PATHS
        .lines()
        .flatMap(line -> Stream.of(line.split(" ")))
        .map(
            path ->
                Stream.concat(
                        Stream.of(path.split("/"))
                            .map(name -> Glob.of(List.of(name.split("\\*", -1)))),
                        Stream.of(Glob.ANY_DEPTH))
                    .toList())
        .toList();
  }

  static boolean mayBeProject(Path folder) {
    return folder.getNameCount() > 1
        && !folder.startsWith("/etc")
        && !SYSTEM_NAME.matcher(String.valueOf(folder.getFileName())).matches();
  }
}
