package dev.capstile.e2e.doors;

import static dev.capstile.e2e.doors.ExpectedOutcome.DRY_RUN;
import static dev.capstile.e2e.doors.ExpectedOutcome.ERROR;
import static dev.capstile.e2e.doors.ExpectedOutcome.PENDING;
import static dev.capstile.e2e.doors.ExpectedOutcome.REPLAYED;
import static dev.capstile.e2e.doors.ExpectedOutcome.REPLAYED_FAILURE;
import static dev.capstile.e2e.doors.ExpectedOutcome.SUCCESS;
import static dev.capstile.e2e.doors.ExpectedOutcome.UNKNOWN;
import static dev.capstile.e2e.doors.ExpectedOutcome.blocked;
import static dev.capstile.e2e.doors.Scenario.scenario;
import static dev.capstile.e2e.doors.ScenarioStep.answer;
import static dev.capstile.e2e.doors.ScenarioStep.reaches;
import static dev.capstile.e2e.doors.ScenarioStep.resolve;
import static dev.capstile.e2e.doors.ScenarioStep.stops;
import static dev.capstile.e2e.support.RecordingService.Response.HANG_UP;

import dev.capstile.call.Call;
import dev.capstile.call.Field;
import dev.capstile.e2e.support.RecordingService.Response;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The table that every door must play alike. Its tools and policy are in scenarios.yaml. */
final class Scenarios {
  /** The ledger fails to record any call in this run. */
  static final String UNRECORDABLE_RUN = "unrecordable";

  private static final Response ANSWERS = Response.ok(Map.of("done", true));
  private static final Response FAILS = new Response(409, "{\"error\":\"the note is locked\"}");
  private static final Response BREAKS = new Response(500, "{}");

  private static final Call READ = call("notes__read", Map.of("note", "todo"));
  private static final Call WRITE = append("todo");
  private static final Call PUT = call("notes__put", Map.of("note", "todo"));
  private static final Call REFUND = call("notes__refund", Map.of("order", 1, "amount", 5));
  private static final ExpectedOutcome KEY_REUSED = blocked("key_reused", 422);
  private static final long TWO_TO_THE_53 = 1L << 53;

  static final List<Scenario> ALL =
      List.of(
          // In an ACP turn no call is without a key, as even a strict agent's are minted.
          scenario("read", reaches(READ.withKey(null), ANSWERS, SUCCESS)).except("acp"),
          scenario(
              "a read is never replayed",
              reaches(READ, ANSWERS, SUCCESS),
              reaches(READ, ANSWERS, SUCCESS)),
          scenario("write", reaches(WRITE, ANSWERS, SUCCESS)),
          scenario(
                  "missing fields",
                  stops(
                      WRITE.with(Field.ACTOR_ID, null).withKey(null),
                      blocked("missing_fields", 400, "actorId", "idempotencyKey")))
              .except("acp"),
          scenario(
              "missing actor",
              stops(WRITE.with(Field.ACTOR_ID, null), blocked("missing_fields", 400, "actorId"))),
          // On the command line, the one way to name a workspace is the flag that binds it.
          scenario(
                  "identity mismatch",
                  stops(WRITE.with(Field.WORKSPACE_ID, "other"), blocked("identity_mismatch", 403)))
              .except("cli"),
          refusal("invalid_arguments", 400, call("notes__append", Map.of())),
          // A framework stops a call of a tool that it did not show, and LangChain4j is given only
          // those that the caller could use.
          refusal("no_capability", 403, call("notes__erase", Map.of("note", "todo")))
              .except("LangChain4j"),
          refusal("out_of_scope", 403, append("other")),
          refusal("denied_by_rule", 403, append("secret")),
          refusal("expired", 403, append("old")),
          refusal("wrong_environment", 403, append("live")),
          refusal("condition_failed", 403, append("short")),
          scenario("outside_task", stops(WRITE, blocked("outside_task", 403)).inRunOf("look"))
              .except("LangChain4j"),
          refusal("unknown_tool", 404, call("notes__absent", Map.of()))
              .except("Spring AI", "LangChain4j"),
          refusal(
              "too_large",
              413,
              call("notes__read_many", Map.of("notes", IntStream.range(0, 1001).boxed().toList()))),
          refusal("store_unavailable", 503, WRITE.with(Field.RUN_ID, UNRECORDABLE_RUN)),
          scenario(
              "a block leaves the key free",
              stops(append("other"), blocked("out_of_scope", 403)),
              reaches(WRITE, ANSWERS, SUCCESS)),
          scenario(
              "dry run without a preview",
              stops(WRITE.withDryRun(true), DRY_RUN),
              reaches(WRITE, ANSWERS, SUCCESS)),
          scenario("dry run with a preview", reaches(PUT.withDryRun(true), ANSWERS, DRY_RUN)),
          scenario(
                  "a dry run needs no key",
                  reaches(PUT.withDryRun(true).withKey(null), ANSWERS, DRY_RUN))
              .except("acp"),
          scenario(
              "dry run that needs approval",
              stops(call("notes__put", Map.of("note", "policy")).withDryRun(true), DRY_RUN)),
          scenario(
              "pending, with one request for every retry",
              stops(append("policy-1"), PENDING),
              stops(append("policy-1"), PENDING),
              stops(append("policy-1").withKey("2"), PENDING),
              answer("approve"),
              reaches(append("policy-1").withKey("3"), ANSWERS, SUCCESS)),
          scenario(
              "approved, which runs once",
              stops(append("policy-2"), PENDING),
              answer("approve"),
              reaches(append("policy-2"), ANSWERS, SUCCESS),
              stops(append("policy-2"), REPLAYED),
              stops(append("policy-2").withKey("2"), PENDING)),
          scenario(
              "of two that wait, only the approved one runs",
              stops(append("policy-b"), PENDING),
              stops(append("policy-a").withKey("a"), PENDING),
              answer("approve"),
              stops(append("policy-a").withKey("a"), PENDING),
              reaches(append("policy-b"), ANSWERS, SUCCESS)),
          scenario(
              "rejected",
              stops(append("policy-3"), PENDING),
              answer("reject"),
              stops(append("policy-3"), blocked("approval_rejected", 403))),
          scenario(
              "limit reached, which a replay is not",
              reaches(append("once"), ANSWERS, SUCCESS),
              stops(append("once").withKey("2"), blocked("limit_reached", 429)),
              stops(append("once"), REPLAYED)),
          scenario("replay", reaches(WRITE, ANSWERS, SUCCESS), stops(WRITE, REPLAYED)),
          // A Spring tool can fail only by throwing, which leaves no result to keep.
          scenario("replayed failure", reaches(WRITE, FAILS, ERROR), stops(WRITE, REPLAYED_FAILURE))
              .except("Spring AI"),
          scenario(
              "a duplicate that waits too long",
              reaches(WRITE, ANSWERS, SUCCESS)
                  .meanwhile(stops(WRITE, blocked("in_progress", 409)))),
          scenario(
              "key reused",
              reaches(WRITE, ANSWERS, SUCCESS),
              stops(PUT, KEY_REUSED),
              stops(WRITE.with(Field.DOCUMENT_ID, "other"), KEY_REUSED)),
          scenario(
              "a key is one actor's",
              reaches(WRITE, ANSWERS, SUCCESS),
              reaches(WRITE.with(Field.ACTOR_ID, "other"), ANSWERS, SUCCESS)),
          // The official MCP client has only JavaScript's numbers. StdioDoorTest sends these ids.
          scenario(
                  "ids that differ only above 2^53",
                  reaches(refund(TWO_TO_THE_53), ANSWERS, SUCCESS),
                  stops(refund(TWO_TO_THE_53 + 1), KEY_REUSED),
                  reaches(refund(TWO_TO_THE_53 + 1).withKey("2"), ANSWERS, SUCCESS))
              .except("mcp", "acp"),
          scenario(
              "dedupe",
              reaches(REFUND, ANSWERS, SUCCESS),
              stops(REFUND.withKey("3"), REPLAYED),
              stops(refund(1).withKey("4"), KEY_REUSED),
              stops(REFUND.with(Field.ACTOR_ID, "other"), KEY_REUSED)),
          scenario(
                  "dedupe, which a reported failure does not free",
                  reaches(refund(2), FAILS, ERROR),
                  stops(refund(2).withKey("2"), REPLAYED_FAILURE))
              .except("Spring AI"),
          scenario("tool error", reaches(READ, FAILS, ERROR)),
          scenario(
              "never reached, which leaves the key free",
              stops(call("down__append", Map.of("note", "todo")), ERROR),
              reaches(WRITE, ANSWERS, SUCCESS)),
          scenario(
              "unknown, and its retry", reaches(WRITE, HANG_UP, UNKNOWN), stops(WRITE, UNKNOWN)),
          scenario(
              "resolved as happened",
              reaches(WRITE, BREAKS, UNKNOWN),
              resolve("--happened"),
              stops(WRITE, REPLAYED)),
          scenario(
              "resolved as not happened",
              reaches(WRITE, HANG_UP, UNKNOWN),
              resolve("--did-not-happen"),
              reaches(WRITE, ANSWERS, SUCCESS)),
          scenario(
              "idempotent resend",
              reaches(PUT, HANG_UP, UNKNOWN),
              reaches(PUT, ANSWERS, SUCCESS),
              stops(PUT, REPLAYED)));

  private Scenarios() {}

  private static Scenario refusal(String reason, int status, Call call) {
    return scenario(reason, stops(call, blocked(reason, status)));
  }

  private static Call append(String note) {
    return call("notes__append", Map.of("note", note, "text", "caf\u00e9"));
  }

  private static Call refund(long order) {
    return call("notes__refund", Map.of("order", order));
  }

  /** A call with every field but the workspace, which each door binds. */
  private static Call call(String tool, Map<String, ?> args) {
    Call call = Call.of(tool, args);
    for (Field field : Field.values()) {
      call = call.with(field, "the-" + field.jsonName());
    }
    return call.with(Field.WORKSPACE_ID, null);
  }
}
