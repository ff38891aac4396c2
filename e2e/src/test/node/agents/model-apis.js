// As much of each provider's API as its coding agent needs. `results` gives the text of each tool
// result in a request. `reply` makes the tool call `call`, or ends the turn; a list is a stream.
const asText = (value) => (typeof value === "string" ? value : JSON.stringify(value ?? ""));

const anthropic = {
  results: (body) =>
    (body.messages ?? [])
      .flatMap((message) => message.content)
      .filter((block) => block.type === "tool_result")
      .map((block) => asText(block.content)),

  reply(url, body, call) {
    const usage = { input_tokens: 1, output_tokens: 1 };
    if (url.includes("count_tokens")) return usage;
    const message = { id: `msg_${crypto.randomUUID()}`, type: "message", role: "assistant", model: body.model, usage };
    if (!body.stream) return { ...message, content: [{ type: "text", text: "Finished." }], stop_reason: "end_turn" };
    const [block, delta] = call
      ? [
          { type: "tool_use", id: call.id, name: call.tool, input: {} },
          { type: "input_json_delta", partial_json: JSON.stringify(call.input) },
        ]
      : [
          { type: "text", text: "" },
          { type: "text_delta", text: "Finished." },
        ];
    return [
      { type: "message_start", message: { ...message, content: [] } },
      { type: "content_block_start", index: 0, content_block: block },
      { type: "content_block_delta", index: 0, delta },
      { type: "content_block_stop", index: 0 },
      { type: "message_delta", delta: { stop_reason: call ? "tool_use" : "end_turn" }, usage },
      { type: "message_stop" },
    ];
  },
};

const openAi = {
  results: (body) => (body.input ?? []).filter((item) => "output" in item).map((item) => asText(item.output)),

  reply(url, body, call) {
    let item = { type: "message", role: "assistant", content: [{ type: "output_text", text: "Finished." }] };
    if (typeof call?.input === "string") {
      item = { type: "custom_tool_call", call_id: call.id, name: call.tool, input: call.input };
    } else if (call) {
      // Codex offers a server's tools in a namespace, which a step puts before a dot.
      const [name, namespace] = call.tool.split(".").reverse();
      item = { type: "function_call", call_id: call.id, namespace, name, arguments: JSON.stringify(call.input) };
    }
    return [
      { type: "response.output_item.done", item },
      { type: "response.completed", response: { id: `resp_${crypto.randomUUID()}` } },
    ];
  },
};

const google = {
  results: (body) =>
    (body.contents ?? [])
      .flatMap((content) => content.parts ?? [])
      .filter((part) => part.functionResponse)
      .map(({ functionResponse: { response } }) => asText(response.error ?? response.output)),

  reply(url, body, call) {
    if (url.includes("countTokens")) return { totalTokens: 1 };
    const text = body.generationConfig?.responseMimeType === "application/json" ? "{}" : "Finished.";
    const part = call ? { functionCall: { id: call.id, name: call.tool, args: call.input } } : { text };
    const answer = { candidates: [{ content: { role: "model", parts: [part] }, finishReason: "STOP" }] };
    return url.includes("stream") ? [answer] : answer;
  },
};

export const apis = { "claude-code": anthropic, codex: openAi, gemini: google };
