package dev.capstile.e2e.doors;

import dev.capstile.e2e.support.RecordingService.Received;
import dev.capstile.internal.json.CanonicalJson;
import dev.capstile.internal.json.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What the caller, the audit and the tool saw of one scenario through one door. */
record Transcript(List<JsonNode> answers, List<JsonNode> audit, List<Received> received) {
  private static final Pattern ID = Pattern.compile("(call|apr|run)_[0-9a-f]+");
  private static final List<String> PARTICULAR =
      List.of("door", "seq", "chain", "time", "durationMs", "tokenId", "bound", "cwd");
  private static final List<String> HEADERS =
      List.of("x-capstile-actor-id", "x-capstile-workspace-id", "Idempotency-Key");

  /** The calls that were answered, less any that the ledger failed to record. */
  List<String> recordedCallIds() {
    return answers.stream()
        .filter(answer -> !answer.path("reason").asString("").equals("store_unavailable"))
        .map(answer -> answer.path("callId").asString())
        .toList();
  }

  /** The same, less what was said of a tool that failed or did not answer. */
  Transcript lessWordsOfFailures() {
    return new Transcript(lessWordsOfFailures(answers), lessWordsOfFailures(audit), received);
  }

  private static List<JsonNode> lessWordsOfFailures(List<JsonNode> all) {
    return all.stream()
        .map(
            one ->
                tellsOfFailure(one)
                    ? ((ObjectNode) one).deepCopy().remove(List.of("message", "result"))
                    : one)
        .toList();
  }

  private static boolean tellsOfFailure(JsonNode one) {
    return List.of("error", "unknown").contains(one.path("outcome").asString())
        || one.path("message").asString("").contains("The tool failed:");
  }

  /** All of it, with ids numbered, and without times, the door, and what that vouched for. */
  List<String> common() {
    List<String> lines = new ArrayList<>();
    answers.forEach(answer -> lines.add("answer " + spell(answer)));
    audit.forEach(
        entry -> lines.add("audit " + spell(((ObjectNode) entry).deepCopy().remove(PARTICULAR))));
    received.forEach(
        request ->
            lines.add(
                "tool "
                    + spell(request.body())
                    + HEADERS.stream().map(request.headers()::get).toList()));
    Map<String, String> numbers = new HashMap<>();
    return lines.stream()
        // A library's user has no command line, so there the advice gives a reference instead.
        .map(
            line ->
                line.replaceAll(
                    "(?:A person can check, and then run: capstile resolve|Tell the user that a person must check it, under the reference) (call_\\w+)[^\"]*",
                    "A person settles $1"))
        .map(line -> line.replaceAll("room again at [^\"]*", "room again"))
        .map(
            line ->
                ID.matcher(line)
                    .replaceAll(
                        id -> numbers.computeIfAbsent(id.group(), _ -> "id#" + numbers.size())))
        .toList();
  }

  private static String spell(JsonNode json) {
    return CanonicalJson.of(Json.freeze(Json.parse(json.toString())));
  }
}
