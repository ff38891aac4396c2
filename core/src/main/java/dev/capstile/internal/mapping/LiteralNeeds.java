package dev.capstile.internal.mapping;

import dev.capstile.internal.rules.CapabilityText;
import dev.capstile.internal.rules.Need;
import dev.capstile.internal.scope.Resource;
import dev.capstile.internal.scope.file.OwnFiles;
import dev.capstile.internal.source.Origin;
import java.nio.file.Path;

/** Needs that are spelt out, with no call to fill them. */
public final class LiteralNeeds {
  private LiteralNeeds() {}

  /**
   * The need {@code NAME} or {@code NAME on RESOURCE}, in which braces and stars are plain text.
   *
   * @throws IllegalArgumentException if the text names no one capability and resource
   */
  public static Need literal(String cap, Path base, OwnFiles own) {
    CapabilityText parsed = parseCap(cap, Origin.CODE);
    if (parsed.scope().equals("*")) {
      return Need.of(parsed.name(), null);
    }
    Resource resource;
    try {
      resource = new ResourceResolver(base).of(parsed.scope()).resource();
    } catch (IllegalArgumentException e) {
      throw Origin.CODE.error("'" + cap + "' names no resource: " + e.getMessage());
    }
    Need.Kind kind = own.contains(resource) ? Need.Kind.OWN_FILE : Need.Kind.ORDINARY;
    return new Need(parsed.name(), resource, kind, null);
  }

  static CapabilityText parseCap(String text, Origin origin) {
    CapabilityText cap = CapabilityText.parse(text, origin);
    if (cap.name().contains("*")) {
      throw origin.error("a need names one capability, so '" + cap.name() + "' cannot hold a *");
    }
    return cap;
  }
}
