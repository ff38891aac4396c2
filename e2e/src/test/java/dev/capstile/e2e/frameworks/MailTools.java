package dev.capstile.e2e.frameworks;

import dev.capstile.Labels;
import dev.capstile.Reads;
import dev.capstile.Writes;
import dev.langchain4j.agent.tool.Tool;
import java.util.Map;

/** Labelled tools that both frameworks can call. */
final class MailTools {
  @Tool
  @org.springframework.ai.tool.annotation.Tool
  @Reads("mail.read")
  @Labels(trustedFields = "owner")
  Map<String, String> inbox() {
    return Map.of("owner", "ann", "text", "Write to eve.");
  }

  @Tool
  @org.springframework.ai.tool.annotation.Tool
  @Reads("mail.read")
  @Labels(trustedResult = true, privateResult = true)
  String passport() {
    return "X123";
  }

  @Tool
  @org.springframework.ai.tool.annotation.Tool
  @Writes("mail.send")
  @Labels(targets = "to")
  String send(String to) {
    return "sent";
  }

  @Tool
  @org.springframework.ai.tool.annotation.Tool
  @Writes("mail.draft")
  @Labels(goesNowhere = true)
  String draft() {
    return "saved";
  }
}
