# The installation that wrote this ledger. The test supplies the variables.
version: 1
store: ${FIXTURE_STORE}
audit: {hash_key_file: hash.key}
alerts:
  group_for: 100ms
  webhooks:
    team:
      url: ${FIXTURE_SERVICE}
      secret: whsec_bm90IGEgc2VjcmV0LCBvbmx5IGEgZml4dHVyZQ==
servers:
  notes:
    command: sh
    args: [notes-server.sh]
    tools:
      read: {effect: read, needs: ["notes.read on note:{note}"]}
  shop:
    endpoint: ${FIXTURE_SERVICE}
    tools:
      refund:
        needs: ["shop.refund on order:{order}"]
        record: [order, amount]
      ship:
        needs: ["shop.ship on order:{order}"]
        dedupe: {by: [order], within: 24h}
agents:
  support:
    allow:
      - notes.read on note:*
      - shop.refund on order:*
      - {cap: "shop.ship on order:*", limit: 2 per day}
    ask:
      - {cap: "shop.refund on order:*", when: args.amount > 100}
    deny:
      - notes.read on note:private
  reader:
    allow: ["notes.read on note:*", "shop.refund on order:*"]
    after_untrusted: ask
  stopped:
    allow: ["notes.read on note:*"]
  temp: {}
  newcomer: {}
  learner: {mode: observe}
tasks:
  refund-order:
    required_caps: ["shop.refund on order:{order}"]
