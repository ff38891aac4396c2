package dev.capstile.e2e.oauth;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.capstile.app.cli.Cli;
import dev.capstile.app.cli.common.Terminal;
import dev.capstile.e2e.support.ProcessResult;
import dev.capstile.e2e.support.RunningProcess;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.io.PrintStream;
import java.net.CookieManager;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Someone with a browser of their own, who agrees to whatever an issuer asks. */
final class SigningInPerson {
  private static final Pattern ADDRESS = Pattern.compile("(?m)^http\\S+(?=\n)");

  private final String name;
  private final HttpClient browser =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(HttpClient.Builder.NO_PROXY)
          .cookieHandler(new CookieManager())
          .build();

  SigningInPerson(String name) {
    this.name = name;
  }

  /** Runs {@code capstile login} in this JVM, and opens the address if it prints one. */
  ProcessResult login(Path folder, String... arguments) {
    return login(folder, InputStream.nullInputStream(), this::get, arguments);
  }

  /** The same, with a browser that cannot reach the command, so its last address is pasted. */
  ProcessResult loginByPasting(Path folder, String... arguments) throws IOException {
    var in = new PipedInputStream();
    try (var keyboard = new PrintStream(new PipedOutputStream(in), true, UTF_8)) {
      return login(folder, in, back -> keyboard.print("oops\r\n " + back + "\r\n"), arguments);
    }
  }

  private ProcessResult login(
      Path folder, InputStream in, Consumer<URI> comeBack, String... arguments) {
    var out = new ByteArrayOutputStream();
    var err = new ByteArrayOutputStream();
    String[] words =
        Stream.concat(
                Stream.of(
                    "login", "--no-browser", "-c", folder.resolve("capstile.yaml").toString()),
                Stream.of(arguments))
            .toArray(String[]::new);
    var exit =
        CompletableFuture.supplyAsync(
            () -> Cli.run(new Terminal(in, out, err), words), Thread::startVirtualThread);
    await()
        .atMost(RunningProcess.PATIENCE)
        .until(() -> exit.isDone() || ADDRESS.matcher(err.toString(UTF_8)).find());
    Matcher address = ADDRESS.matcher(err.toString(UTF_8));
    if (address.find()) {
      URI back = followUntilCallback(URI.create(address.group()));
      assertThat(get(back.resolve("/callback?code=x&state=another")).statusCode()).isEqualTo(400);
      comeBack.accept(back);
    }
    return new ProcessResult(exit.join(), out.toString(UTF_8), err.toString(UTF_8));
  }

  /** Follows redirects, and returns the one that leads back to the gate without opening it. */
  URI followUntilCallback(URI address) {
    while (!address.getPath().endsWith("/callback")) {
      HttpResponse<String> page = get(address);
      address =
          address.resolve(
              page.headers()
                  .firstValue("Location")
                  .orElseThrow(() -> new AssertionError(page.body())));
    }
    return address;
  }

  HttpResponse<String> get(URI address) {
    HttpRequest request =
        HttpRequest.newBuilder(address)
            .header("X-User", name)
            .timeout(RunningProcess.PATIENCE)
            .build();
    return browser.sendAsync(request, HttpResponse.BodyHandlers.ofString()).join();
  }
}
