version: 1
environment: staging
store: STORE
servers:
  shop:
    endpoint: SHOP
    tools:
      get: {effect: read, needs: ["shop.read on order:{order}"]}
      refund: {needs: ["shop.refund on order:{order}"]}
      move: {needs: ["shop.take on order:{from}", "shop.put on order:{to}"]}
  fs: {command: node, args: [FILESYSTEM, project], profile: filesystem, root: project, timeout: 2m}
tasks:
  look-up:
    required_caps: ["shop.read on order:{order}"]
agents:
  support:
    allow: ["shop.* on order:*"]
    ask: [{cap: "shop.refund on order:*", when: args.amount > 100}]
  treasurer:
    ask: [{cap: "shop.refund on order:*", approvers: [finance]}]
  coder:
    allow: ["fs.read on file:./project/**"]
    ask: ["fs.write on file:./project/**", "fs.write on file:./project/.git/config"]
    deny: ["fs.read on file:./project/secret.txt"]
  wary:
    after_untrusted: ask
    allow: ["shop.* on order:*"]
  terms:
    allow:
      - {cap: "shop.refund on order:small-*", when: args.amount < 10}
      - {cap: "shop.read on order:old", expires_at: 2020-01-01}
      - {cap: "shop.read on order:live", environments: [production]}
      - {cap: "shop.read on order:some-*", except: ["order:some-secret"]}
      - {cap: "shop.read on order:scarce", limit: 1 per day}
      - {cap: "shop.refund on order:large", limit: 500 of amount per day for each actor}
  twins:
    allow:
      - {cap: "shop.refund on order:*", when: args.amount < 10}
      - {cap: "shop.refund on order:*", when: args.amount > 1000}
      - "shop.* on order:shelf-*"
  stranger: {}
  newcomer: {}
  stoppable: {allow: ["shop.read on order:*"]}
  unbounded: {allow: ["*"]}
