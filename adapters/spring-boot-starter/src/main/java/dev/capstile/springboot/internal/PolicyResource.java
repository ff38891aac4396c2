package dev.capstile.springboot.internal;

import dev.capstile.HarnessBuilder;
import dev.capstile.internal.config.ConfigurationFile;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.springframework.core.env.Environment;
import org.springframework.core.io.FileSystemResource;
import org.springframework.core.io.Resource;
import org.springframework.core.io.ResourceLoader;

/**
 * The application's {@code capstile.yaml}: on the class path, or a file whose edits are followed.
 */
final class PolicyResource {
  private static final String PROPERTY = "capstile.configuration";

  private final URL url;
  private final @Nullable Path file;

  PolicyResource(Environment environment, ResourceLoader loader) throws IOException {
    String location = environment.getProperty(PROPERTY, "classpath:capstile.yaml");
    boolean onClassPath = location.startsWith(ResourceLoader.CLASSPATH_URL_PREFIX);
    Resource resource =
        onClassPath || location.startsWith("file:")
            ? loader.getResource(location)
            : new FileSystemResource(location);
    if (!resource.exists()) {
      throw new IllegalStateException(
          "Capstile's policy %s does not exist; write it, or name another with %s"
              .formatted(location, PROPERTY));
    }
    url = resource.getURL();
    file = onClassPath ? null : resource.getFile().toPath();
  }

  ConfigurationFile read() {
    return file == null
        ? ConfigurationFile.load(url, System::getenv)
        : ConfigurationFile.load(file, System::getenv);
  }

  HarnessBuilder addTo(HarnessBuilder builder) {
    return file == null ? builder.configurationResource(url) : builder.configuration(file);
  }
}
