package dev.capstile.e2e.frameworks;

import dev.capstile.Reads;
import dev.capstile.Writes;
import dev.capstile.call.Call;
import dev.capstile.call.Field;
import dev.capstile.langchain4j.LangChain4jTools;
import dev.capstile.springai.SpringAiTools;
import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.invocation.InvocationContext;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import org.springframework.ai.chat.model.ToolContext;

/** Tools of both frameworks at once, as an application already has them. */
final class ShopTools {
  enum Stage {
    TEST,
    PROD
  }

  record Line(long item, Stage stage) {}

  final List<String> done = new CopyOnWriteArrayList<>();
  final List<Call> contracts = new CopyOnWriteArrayList<>();

  /** Runs inside each refund and note. */
  volatile Callable<?> meanwhile = () -> null;

  @org.springframework.ai.tool.annotation.Tool
  @Tool
  @Reads("orders.read on order:{order}")
  Map<String, Long> look(long order) {
    return Map.of("order", order);
  }

  @org.springframework.ai.tool.annotation.Tool
  @Tool
  @Writes("shop.refund on order:{order}")
  void refund(long order) throws Exception {
    meanwhile.call();
    done.add("refund " + order);
  }

  @org.springframework.ai.tool.annotation.Tool
  @Tool
  @Writes("shop.ship")
  void ship(List<Line> lines) {
    done.add("ship " + lines);
  }

  @org.springframework.ai.tool.annotation.Tool
  @Tool
  @Reads("fs.read on file:{+path}")
  void open(String path) {
    done.add("open " + path);
  }

  /** Mapped by the file. */
  @org.springframework.ai.tool.annotation.Tool
  @Tool
  void archive(long order) {
    done.add("archive " + order);
  }

  /** Mapped by nothing. */
  @org.springframework.ai.tool.annotation.Tool
  @Tool
  void wipe() {
    done.add("wipe");
  }

  @org.springframework.ai.tool.annotation.Tool(name = "note")
  @Writes("notes.write on doc:{call.actorId}/{title}")
  String springNote(String title, ToolContext context) throws Exception {
    return note(title, SpringAiTools.call(context), context.getContext().get("app"));
  }

  @Tool(name = "note")
  @Writes("notes.write on doc:{call.actorId}/{title}")
  String langChainNote(String title, InvocationContext context) throws Exception {
    return note(title, LangChain4jTools.call(context), context.invocationParameters().get("app"));
  }

  private String note(String title, Call call, Object fromApp) throws Exception {
    meanwhile.call();
    contracts.add(call);
    return call.get(Field.ACTOR_ID) + " wrote " + title + " with " + fromApp;
  }
}
