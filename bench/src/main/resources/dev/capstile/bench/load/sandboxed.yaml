  boxed:
    command: node
    args: [../server.mjs, "0", "${BENCH_ENDPOINT}"]
    sandbox:
      allow:
        - fs.read on file:../server.mjs
        - net.connect on url:${BENCH_ENDPOINT}**
    tools:
      fetch:
        effect: read
        needs: ["github.read on repo:acme/{repo}/branch/main"]
