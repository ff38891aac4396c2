version: 1
environment: prod
store: ${BENCH_STORE}

servers:
  web:
    endpoint: ${BENCH_ENDPOINT}
    tools:
      read:
        effect: read
        needs: ["github.read on repo:acme/{repo}/branch/main"]
      write:
        effect: write
        targets: [path]
        needs: ["github.write on repo:acme/{repo}/branch/agent/fix"]
  far:
    endpoint: ${BENCH_SLOW_ENDPOINT}
    tools:
      slow:
        effect: write
        targets: [path]
        needs: ["github.write on repo:acme/{repo}/branch/agent/fix"]
  local:
    command: node
    args: [../server.mjs, "${BENCH_SLOW_MILLIS}"]
    prefix: ""
    tools:
      read:
        effect: read
        needs: ["github.read on repo:acme/{repo}/branch/main"]
      slow:
        effect: write
        targets: [path]
        needs: ["github.write on repo:acme/{repo}/branch/agent/fix"]
agents:
  bench:
    after_untrusted: ${BENCH_AFTER_UNTRUSTED}
