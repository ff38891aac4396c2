package dev.capstile.langchain4j;

import dev.capstile.internal.tool.RejectionCodes;
import dev.capstile.internal.tool.ToolReply;
import dev.langchain4j.exception.HttpException;
import dev.langchain4j.exception.ToolExecutionException;
import dev.langchain4j.service.tool.AiServiceTool;
import dev.langchain4j.service.tool.ToolExecutor;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads how LangChain4j's MCP client reports a call that did not get a result. */
final class LangChain4jMcpFailures {
  private static final String DEFAULT_TIMEOUT_TEXT = "There was a timeout executing the tool";

  /** The client's setting that replaces that text. It has no getter. */
  private static final String TIMEOUT_TEXT_FIELD = "toolExecutionTimeoutErrorMessage";

  /** Room for the JSON of one text block, in which an application's extractor may leave it. */
  private static final int MAX_WRAPPING = 64;

  private static final String TRANSPORTS = "dev.langchain4j.mcp.client.transport.";
  private static final Pattern STATUS = Pattern.compile("Unexpected status code: (\\d{3})\\b");

  private LangChain4jMcpFailures() {}

  /**
   * Whether a result is the text that the client returns when it stops waiting. Nothing else tells
   * that result from a success.
   */
  static boolean isTimeout(ToolExecutor executor, String result) {
    Stream<String> configured =
        WrappedExecutors.of(executor)
            .flatMap(delegate -> WrappedExecutors.field(delegate, TIMEOUT_TEXT_FIELD).stream())
            .map(String::valueOf);
    return Stream.concat(Stream.of(DEFAULT_TIMEOUT_TEXT), configured)
        .anyMatch(
            text ->
                result.equals(text)
                    || (result.length() <= text.length() + MAX_WRAPPING
                        && result.contains(
                            text.equals(DEFAULT_TIMEOUT_TEXT) ? text : '"' + text + '"')));
  }

  /** The reply, if the failure proves that an MCP server turned the call away unrun. */
  static Optional<ToolReply> rejection(AiServiceTool tool, ToolExecutionException failure) {
    if (WrappedExecutors.of(tool.toolExecutor()).noneMatch(WrappedExecutors::isMcpClient)) {
      return Optional.empty();
    }
    Integer code = failure.errorCode();
    if (code != null) {
      // The client drops an error's data, and with it any URL that is not in the text.
      return RejectionCodes.ofError(tool.name(), code, String.valueOf(failure.getMessage()), null);
    }
    return status(failure.getCause())
        .filter(RejectionCodes::byStatus)
        .map(
            status ->
                new ToolReply.NotReached(
                    "the server of %s answered with status %d (nothing ran)"
                        .formatted(tool.name(), status)));
  }

  private static Optional<Integer> status(@Nullable Throwable cause) {
    if (cause instanceof HttpException http) {
      return Optional.of(http.statusCode());
    }
    // A tool's own error text comes in the same kind of exception, and may quote its backend.
    if (cause == null
        || Stream.of(cause.getStackTrace())
            .limit(1)
            .noneMatch(frame -> frame.getClassName().startsWith(TRANSPORTS))) {
      return Optional.empty();
    }
    Matcher status = STATUS.matcher(String.valueOf(cause.getMessage()));
    return status.lookingAt() ? Optional.of(Integer.valueOf(status.group(1))) : Optional.empty();
  }
}
