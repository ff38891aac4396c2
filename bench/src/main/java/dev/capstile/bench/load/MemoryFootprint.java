package dev.capstile.bench.load;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a JVM holds after a full collection, as jcmd and Linux tell it. */
record MemoryFootprint(
    long threads, long virtualThreads, long files, long heapKib, long residentKib) {
  static MemoryFootprint of(long pid) throws IOException, InterruptedException {
    String objects = Programs.jcmd(pid, "GC.class_histogram");
    Path process = Path.of("/proc", Long.toString(pid));
    String status = Files.readString(process.resolve("status"));
    try (Stream<Path> files = Files.list(process.resolve("fd"))) {
      return new MemoryFootprint(
          number(status, "Threads:\\s+(\\d+)"),
          number(objects, "(\\d+) +\\d+ +java\\.lang\\.VirtualThread "),
          files.count(),
          number(objects, "Total +\\d+ +(\\d+)") / 1024,
          number(status, "VmRSS:\\s+(\\d+)"));
    }
  }

  private static long number(String text, String pattern) {
    Matcher matcher = Pattern.compile(pattern).matcher(text);
    if (!matcher.find()) {
      throw new BenchmarkFailure("nothing like " + pattern + " in:\n" + text);
    }
    return Long.parseLong(matcher.group(1));
  }
}
