package dev.capstile.bench.load;

/** Why there is no figure to trust, in words for whoever ran the benchmark. */
final class BenchmarkFailure extends RuntimeException {
  BenchmarkFailure(String message) {
    super(message);
  }
}
