package dev.capstile.app.init;

import dev.capstile.internal.text.ResourceText;

/** The JSON Schema of the configuration, by which editors complete and check it. */
public final class EditorSchema {
  private EditorSchema() {}

  public static String text() {
    return ResourceText.of(EditorSchema.class, "capstile.schema.json").strip();
  }
}
