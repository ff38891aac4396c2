package dev.capstile.app.cli.approval;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.capstile.app.cli.common.LocalUser;
import dev.capstile.app.cli.common.Terminal;
import dev.capstile.app.wiring.RunningGate;
import dev.capstile.gateway.door.mcp.Approver;
import dev.capstile.internal.operations.OperatorActions;
import dev.capstile.internal.store.Approval;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;

/**
 * The person who started an MCP client or an editor. They see what {@code capstile approvals} would
 * show.
 */
public record ClientApprover(RunningGate running, String agentId) implements Approver {

  @Override
  public boolean isOn() {
    return running.approvesInClient(agentId);
  }

  @Override
  public boolean mayAnswer(Approval request) {
    OperatorActions operations = running.operations();
    return operations.whyNotAnswer(LocalUser.operator(operations), request).isEmpty();
  }

  @Override
  public String show(Approval request) {
    var text = new ByteArrayOutputStream();
    var page = new Terminal(InputStream.nullInputStream(), text, text);
    new RequestView(request).print(page);
    page.flush();
    return text.toString(UTF_8);
  }

  @Override
  public void answer(Approval request, boolean approved) {
    OperatorActions operations = running.operations();
    operations.answer(
        LocalUser.operator(operations), request.id(), approved, "answered in the client");
  }
}
