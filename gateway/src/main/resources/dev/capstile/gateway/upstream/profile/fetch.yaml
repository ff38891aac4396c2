# For mcp-server-fetch. Capabilities: web.open on url: scopes, and web.follow.

inherit_env: [HTTP_PROXY, HTTPS_PROXY, NO_PROXY, http_proxy, https_proxy, no_proxy]

# Its one prompt fetches any address.
prompt_needs: [web.open, web.follow]

tools:
  # The server follows redirects by itself, so the address only says where a fetch starts.
  fetch:
    targets: [url]
    effect: read
    needs:
      - web.open on url:{+url}
      - web.follow
