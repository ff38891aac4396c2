package dev.capstile.app.init;

import java.util.List;
import java.util.Map;

/**
 * A server on its way into the configuration.
 *
 * @param keys its settings in order: each is text, a list of texts or a map of texts
 * @param suggestions rules that its user may want, and that nobody is given
 * @param notes what its user should know
 */
record ImportedServer(
    String name,
    Map<String, Object> keys,
    ValueConverter values,
    List<String> suggestions,
    List<String> notes) {}
