package dev.capstile.gateway.mcp;

/** The lists that a server keeps, and the protocol's words for each. */
public enum ListKind {
  TOOLS(Mcp.LIST_TOOLS, "tools", "tools", Mcp.TOOLS_CHANGED),
  PROMPTS(Mcp.LIST_PROMPTS, "prompts", "prompts", Mcp.PROMPTS_CHANGED),
  RESOURCES(Mcp.LIST_RESOURCES, "resources", "resources", Mcp.RESOURCES_CHANGED),
  RESOURCE_TEMPLATES(Mcp.LIST_TEMPLATES, "resourceTemplates", "resources", Mcp.RESOURCES_CHANGED);

  /** The request for the list. */
  public final String method;

  /** Where that request's result holds the list. */
  public final String member;

  /** What a server declares if it keeps the list. */
  public final String capability;

  /** The notification of a change. */
  public final String changed;

  ListKind(String method, String member, String capability, String changed) {
    this.method = method;
    this.member = member;
    this.capability = capability;
    this.changed = changed;
  }

  /** The same list, among all four. */
  public static ListKind of(ContentDirectory.Kind kind) {
    return switch (kind) {
      case PROMPTS -> PROMPTS;
      case RESOURCES -> RESOURCES;
      case RESOURCE_TEMPLATES -> RESOURCE_TEMPLATES;
    };
  }

  /** The key with which {@code subscriptions/listen} asks for {@link #changed}. */
  public String filter() {
    return capability + "ListChanged";
  }
}
