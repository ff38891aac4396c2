version: 1
framework_tools:
  refund:
    dedupe: {by: [order], within: 1h}
agents:
  support:
    allow:
      - cap: shop.refund on order:*
        when: "'customers' in call.groups"
    ask:
      - cap: shop.refund on order:9*
        approvers: [finance]
