package dev.capstile.e2e.doors;

import dev.capstile.Caller;
import dev.capstile.Harness;
import dev.capstile.Task;
import dev.capstile.call.Call;
import dev.capstile.gateway.contract.JsonTrees;
import dev.capstile.gateway.upstream.ServerSpec;
import dev.capstile.gateway.upstream.Upstreams;
import dev.capstile.internal.adapter.FrameworkTools;
import dev.capstile.internal.adapter.GatedMethods;
import dev.capstile.internal.adapter.JavaDoor;
import dev.capstile.internal.approvals.ApprovalOptions;
import dev.capstile.internal.call.OutcomeJson;
import dev.capstile.internal.config.ConfigurationFile;
import dev.capstile.internal.pipeline.ConfigSnapshot;
import dev.capstile.internal.rules.Policy;
import dev.capstile.internal.scope.file.OwnFiles;
import dev.capstile.internal.store.Store;
import dev.capstile.ledger.internal.open.Stores;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.function.Supplier;
import tools.jackson.databind.JsonNode;

/** The library's {@code runTool}, wired to the same tools as the other doors. */
final class JavaDoorClient implements DoorClient {
  private static final Caller CALLER = Caller.agent(AGENT).inWorkspace(WORKSPACE);

  private final Upstreams upstreams = new Upstreams();
  private final Store store;
  private final Harness harness;

  JavaDoorClient(Path folder) {
    var file = ConfigurationFile.load(folder.resolve("capstile.yaml"), System::getenv);
    var setup =
        new ConfigSnapshot(
            Policy.compile(file.policy()),
            upstreams.configure(ServerSpec.readAll(file.root().require("servers"), folder)),
            OwnFiles.of(file.ownFiles()),
            file.argsHash(),
            file.writes(),
            file.approvals());
    store = Stores.open(file.store());
    Clock clock = Clock.systemUTC();
    Supplier<ConfigSnapshot> config = () -> setup;
    // The builder takes only Java tools, and these are the servers that the other doors have.
    var constructor = Harness.class.getDeclaredConstructors()[0];
    constructor.setAccessible(true);
    try {
      harness =
          (Harness)
              constructor.newInstance(
                  new FrameworkTools(
                      new JavaDoor(store, clock, config, ApprovalOptions.AS_CONFIGURED),
                      config,
                      clock,
                      new GatedMethods(),
                      _ -> false),
                  config,
                  clock);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public JsonNode call(Call call, ExpectedOutcome expected) {
    return JsonTrees.of(OutcomeJson.json(harness.runTool(CALLER, call)));
  }

  @Override
  public JsonNode callInRun(String task, Call call, ExpectedOutcome expected) {
    Caller within = harness.startRun(CALLER, Task.configured(task), Duration.ofHours(1)).caller();
    return JsonTrees.of(OutcomeJson.json(harness.runTool(within, call)));
  }

  @Override
  public void close() {
    upstreams.close();
    store.close();
  }
}
