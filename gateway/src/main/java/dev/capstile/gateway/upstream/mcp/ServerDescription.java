package dev.capstile.gateway.upstream.mcp;

import java.util.List;
import tools.jackson.databind.JsonNode;

/**
 * What a server has last said about itself and its tools.
 *
 * @param instructions empty if it gave none
 */
public record ServerDescription(List<JsonNode> tools, String instructions) {}
