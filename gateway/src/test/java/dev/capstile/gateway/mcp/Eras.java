package dev.capstile.gateway.mcp;

import java.util.List;
import org.junit.jupiter.params.converter.TypedArgumentConverter;

/** The eras as arguments of parameterized tests: all of them, or one by its name. */
public final class Eras extends TypedArgumentConverter<String, Era> {
  /** For {@code @FieldSource}. */
  public static final String BOTH = "dev.capstile.gateway.mcp.Eras#ALL";

  static final List<Era> ALL = List.of(Era.STATEFUL, Era.STATELESS);

  Eras() {
    super(String.class, Era.class);
  }

  @Override
  protected Era convert(String name) {
    return switch (name) {
      case "STATEFUL" -> Era.STATEFUL;
      case "STATELESS" -> Era.STATELESS;
      default -> throw new IllegalArgumentException(name);
    };
  }
}
