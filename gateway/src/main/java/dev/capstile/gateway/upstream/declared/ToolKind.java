package dev.capstile.gateway.upstream.declared;

import dev.capstile.internal.config.YamlNode;
import dev.capstile.internal.mapping.PreviewArguments;
import dev.capstile.internal.mapping.SentArguments;
import dev.capstile.internal.source.Origin;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the tools of one server of its kind. */
public interface ToolKind {

  /** The keys that this kind adds to a tool's entry. */
  List<String> toolKeys();

  /** Reads an entry, and refuses a preview that the tool would take for a real write. */
  RequestFactory read(YamlNode tool, @Nullable PreviewArguments preview);

  /** Refuses a preview unless every argument of its switch reaches the tool. */
  static void requireSwitch(YamlNode tool, @Nullable PreviewArguments preview, SentArguments sent) {
    if (preview == null) {
      return;
    }
    Origin origin = tool.require("preview").origin();
    if (preview.args().isEmpty()) {
      throw origin.error(
          "this tool would take a dry run for a write; name its own switch, as in 'preview: {args: {dryRun: true}}'");
    }
    for (String name : preview.args().keySet()) {
      if (!sent.others() && !sent.templated().contains(name)) {
        throw origin.error(
            "the preview's argument '" + name + "' never reaches the tool, which would write");
      }
    }
  }
}
