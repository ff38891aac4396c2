package dev.capstile.e2e.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;

/** Stands in for the program, and tells how the launcher started it. */
final class StubProgram {
  private StubProgram() {}

  public static void main(String[] args) throws IOException {
    switch (args[0]) {
      case "echo" -> System.out.println(List.of(args));
      case "read" -> System.out.print(Files.readString(Path.of(args[1]), UTF_8));
      case "jar" -> {
        System.out.println(System.getProperty("java.class.path"));
        System.in.transferTo(System.out);
      }
      case "pid" -> System.out.println(ProcessHandle.current().pid());
      default -> System.out.println(ManagementFactory.getRuntimeMXBean().getInputArguments());
    }
  }

  /** Writes a jar that runs this class. */
  static void writeJar(Path jar) throws IOException {
    var manifest = new Manifest();
    Attributes attributes = manifest.getMainAttributes();
    attributes.put(Attributes.Name.MANIFEST_VERSION, "1.0");
    attributes.put(Attributes.Name.MAIN_CLASS, StubProgram.class.getName());
    attributes.put(
        Attributes.Name.CLASS_PATH,
        StubProgram.class.getProtectionDomain().getCodeSource().getLocation().toString());
    new JarOutputStream(Files.newOutputStream(jar), manifest).close();
  }
}
