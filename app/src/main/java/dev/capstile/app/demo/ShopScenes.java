package dev.capstile.app.demo;

import static dev.capstile.app.demo.ScratchShop.refund;

import dev.capstile.app.cli.common.Terminal;
import java.io.IOException;
import java.nio.file.Path;

/** The scenes that only ask the shop for refunds. */
final class ShopScenes {
  private ShopScenes() {}

  /** A write is retried, and runs once. */
  static void retry(Terminal terminal, Path folder) throws IOException {
    String key = "ticket-88";
    new ScratchShop(terminal, folder)
        .show(
            "An agent asks for a refund three times, with one idempotency key:",
            ScratchShop.SIGNED_IN,
            refund(25).withKey(key),
            refund(25).withKey(key),
            refund(90).withKey(key));
  }

  /** A write is tried without being made. */
  static void dryRun(Terminal terminal, Path folder) throws IOException {
    new ScratchShop(terminal, folder)
        .show(
            "The gate decides as usual, and asks the tool only for its preview:",
            ScratchShop.SIGNED_IN,
            refund(25).withDryRun(true));
  }

  /** A write that could not be traced or told from its retry does not run. */
  static void missingFields(Terminal terminal, Path folder) throws IOException {
    new ScratchShop(terminal, folder)
        .show(
            "A wrapper passes on only the tool's name and arguments, for a strict agent:",
            ScratchShop.SUPPORT,
            refund(25));
  }
}
