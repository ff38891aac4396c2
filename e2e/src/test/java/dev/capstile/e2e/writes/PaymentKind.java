package dev.capstile.e2e.writes;

import java.util.Arrays;

/** The ways to pay. An order's name says which it is: {@code INVOICE} or {@code INVOICE.NUMBER}. */
enum PaymentKind {
  /** Over MCP, with an approval for each payment. */
  APPROVED_KEYLESS("large-keyless-", 0),
  APPROVED("large-", 10),
  LIMITED("limited-", 20),
  /** Over MCP. */
  KEYLESS("keyless-", 0),
  KEYED("invoice-", 0);

  private final String prefix;

  /** So many consecutive orders share an invoice, and compete for its approval or its limit. */
  private final int sharing;

  PaymentKind(String prefix, int sharing) {
    this.prefix = prefix;
    this.sharing = sharing;
  }

  /** Of an order or an invoice. */
  static PaymentKind of(String name) {
    return Arrays.stream(values())
        .filter(kind -> name.startsWith(kind.prefix))
        .findFirst()
        .orElse(KEYED);
  }

  static String invoiceOf(String order) {
    int dot = order.indexOf('.');
    return dot < 0 ? order : order.substring(0, dot);
  }

  /** The name of a new order, which is also its key if it has one. */
  String order(int number) {
    return sharing == 0 ? prefix + number : prefix + number / sharing + "." + number;
  }

  boolean hasKey() {
    return this != KEYLESS && this != APPROVED_KEYLESS;
  }

  boolean needsApproval() {
    return this == APPROVED || this == APPROVED_KEYLESS;
  }
}
