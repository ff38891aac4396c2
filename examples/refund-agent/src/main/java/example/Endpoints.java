package example;

import dev.capstile.ApprovalRequest;
import dev.capstile.Operations.Role;
import dev.capstile.springboot.CapstileGate;
import java.util.stream.Collectors;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ProblemDetail;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** The chat for customers, and the approvals for staff. */
@RestController
record Endpoints(ChatModel model, CapstileGate gate) {
  @PostMapping(path = "/chat", produces = MediaType.TEXT_PLAIN_VALUE)
  String chat(@RequestParam String text) {
    return ChatClient.create(model).prompt(text).tools(gate.tools("support")).call().content();
  }

  @GetMapping(path = "/approvals", produces = MediaType.APPLICATION_JSON_VALUE)
  String waiting() {
    var requests = gate.operations(Role.VIEWER).pending().limit(50).map(ApprovalRequest::toJson);
    return requests.collect(Collectors.joining(",", "[", "]"));
  }

  @PostMapping("/approvals/{id}")
  ResponseEntity<String> approve(@PathVariable String id) {
    gate.operations(Role.APPROVER).approve(id);
    return ResponseEntity.of(gate.carryOut(id).map(outcome -> outcome.code()));
  }

  @ExceptionHandler
  ProblemDetail refused(SecurityException e) {
    return ProblemDetail.forStatusAndDetail(HttpStatus.FORBIDDEN, e.getMessage());
  }
}
