# The gate that ../warm-up.sh runs. Its MCP server is a second Capstile, as that is always at hand.
version: 1

servers:
  inner:
    command: ${LAUNCHER}
    args: [mcp, --agent, gate, -c, server.yaml]
    env:
      JAVA_HOME: ${JAVA_HOME}
      CAPSTILE_JAR: ${CAPSTILE_JAR}
    prefix: ""
    profile: filesystem
agents:
  trainee:
    allow:
      - fs.read on file:./**
      - cap: fs.write on file:./**
        when: size(args.path) < 100
        limit: 10 per day
    deny:
      - fs.* on file:**/.env
