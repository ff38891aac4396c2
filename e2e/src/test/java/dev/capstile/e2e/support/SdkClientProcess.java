package dev.capstile.e2e.support;

import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.internal.json.Json;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** An official SDK's client, in a script that takes requests as lines of JSON. */
public abstract class SdkClientProcess implements AutoCloseable {
  final RunningProcess driver;
  private final AtomicInteger lastId = new AtomicInteger();

  SdkClientProcess(RunningProcess driver) {
    this.driver = driver;
  }

  /** Makes a request, and asserts that it gives a result. */
  public JsonNode request(String method, Map<String, ?> params) {
    return result(send(method, params));
  }

  /** Starts a request, and returns the id by which to wait for it or cancel it. */
  public int send(String method, Map<String, ?> params) {
    int id = lastId.incrementAndGet();
    driver.sendLine(Json.write(Map.of("id", id, "method", method, "params", params)));
    return id;
  }

  /** Waits for a request's answer, and asserts that it is a result. */
  public JsonNode result(int id) {
    JsonNode answer = answer(id);
    assertThat(answer.has("result")).as("%s; stderr: %s", answer, driver.err()).isTrue();
    return answer.path("result");
  }

  /** Waits for a request's answer, which has a {@code result} or an {@code error}. */
  public JsonNode answer(int id) {
    return firstLine("id", id);
  }

  JsonNode firstLine(String key, int id) {
    Pattern line = Pattern.compile("(?md)^\\{\"" + key + "\":" + id + ",.*\n");
    return Json.MAPPER.readTree(driver.awaitOnOut(line).group());
  }

  /** Disconnects as a client does, and leaves no process behind. */
  @Override
  public void close() {
    try (driver) {
      driver.closeInput();
      driver.waitForExit();
    }
  }
}
