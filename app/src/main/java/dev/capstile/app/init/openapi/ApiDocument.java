package dev.capstile.app.init.openapi;

import dev.capstile.internal.config.TextFiles;
import dev.capstile.internal.config.Yaml;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.source.Origin;
import dev.capstile.internal.text.Utf8;
import io.swagger.v3.core.util.Json31;
import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.oas.models.SpecVersion;
import io.swagger.v3.parser.OpenAPIV3Parser;
import io.swagger.v3.parser.core.models.ParseOptions;
import io.swagger.v3.parser.util.DeserializationUtils;
import java.io.IOException;
import java.nio.file.Path;
import tools.jackson.databind.JsonNode;

/** An OpenAPI document as a tree. The parser is loaded only with this class. */
record ApiDocument(JsonNode root) {
  private static final int MAX_HOPS = 32;

  static ApiDocument parse(String text, Path file) {
    var origin = new Origin(file.toString(), 0);
    String quoted = text.stripLeading().startsWith("{") ? text : AmbiguousWords.quoted(text);
    DeserializationUtils.getOptions().setMaxYamlCodePoints(quoted.length() + 1);
    var options = new ParseOptions();
    options.setResolve(false); // Or it would open any file or URL that a $ref names.
    options.setInferSchemaType(false);
    OpenAPI api = new OpenAPIV3Parser().readContents(quoted, null, options).getOpenAPI();
    if (api == null) {
      if (text.length() < TextFiles.MAX_BYTES) {
        Yaml.read(file, _ -> null); // Names the line of a mistake in the syntax.
      }
      throw origin.error("this is not a valid OpenAPI 3.0 or 3.1 document in YAML or JSON");
    }
    var mapper =
        api.getSpecVersion() == SpecVersion.V31
            ? Json31.mapper()
            : io.swagger.v3.core.util.Json.mapper();
    try {
      return new ApiDocument(Json.MAPPER.readTree(mapper.writeValueAsBytes(api)));
    } catch (IOException e) {
      throw origin.error("the OpenAPI document cannot be read");
    }
  }

  /** What a reference leads to, or the node itself if it is none. */
  JsonNode follow(JsonNode node) {
    JsonNode target = node;
    for (int hops = 0; target.path("$ref").isString(); hops++) {
      String ref = target.path("$ref").stringValue();
      if (!ref.startsWith("#/")) {
        throw new UnsupportedApiPart(
            "it refers to another file or a URL, which is not opened; bundle the document first");
      }
      target = root.at(Utf8.percentDecodeLeniently(ref.substring(1)));
      if (target.isMissingNode() || hops == MAX_HOPS) {
        throw new UnsupportedApiPart("its $ref " + ref + " leads to nothing");
      }
    }
    return target;
  }
}
