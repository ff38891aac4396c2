package dev.capstile.gateway.door.http;

import dev.capstile.internal.reload.FileStamp;
import io.helidon.webserver.WebServer;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.List;

/** Gives a running server its renewed certificate. Open connections go on with the old one. */
final class TlsRenewal {
  private static final System.Logger LOG = System.getLogger(TlsRenewal.class.getName());

  /** A change must rest this long too, as the certificate and the key are written one by one. */
  private static final Duration INTERVAL = Duration.ofSeconds(1);

  private final TlsFiles files;
  private List<FileStamp> loaded;

  /** To be made before the files are first read, so that no change is missed. */
  TlsRenewal(TlsFiles files) {
    this.files = files;
    loaded = stamps();
  }

  /** Watches the files until the server stops. */
  void watchFor(WebServer server) {
    Thread.startVirtualThread(
        () -> {
          try {
            while (server.isRunning()) {
              List<FileStamp> before = stamps();
              Thread.sleep(INTERVAL);
              if (!before.equals(loaded) && before.equals(stamps())) {
                loaded = before;
                renew(server);
              }
            }
          } catch (InterruptedException _) {
            // The process is ending.
          }
        });
  }

  private void renew(WebServer server) {
    try {
      server.reloadTls(files.load());
      LOG.log(Level.INFO, () -> files.certificate() + ": the renewed certificate is in use");
    } catch (IOException | RuntimeException e) {
      LOG.log(Level.WARNING, () -> e.getMessage() + " (the last good certificate stays)");
    }
  }

  private List<FileStamp> stamps() {
    return List.of(FileStamp.of(files.certificate()), FileStamp.of(files.key()));
  }
}
