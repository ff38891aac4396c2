version: 1
approvals:
  message: "This refund has not been paid yet: our finance team will look at it as {approvalId}."
framework_tools:
  order:
    redact: [card]
  refund:
    redact: [card]
    dedupe: {by: [customer, order], within: 30d}
agents:
  support:
    allow:
      - orders.read on order:{call.actorId}/*
      - shop.refund on order:{call.actorId}/*
    ask:
      - cap: shop.refund on order:{call.actorId}/*
        when: args.amount > 100
        approvers: [finance]
tests:
  - {agent: support, actor: ann, tool: refund, args: {customer: ann, order: 17, amount: 100}, expect: allow}
  - {agent: support, actor: ann, tool: refund, args: {customer: ann, order: 17, amount: 101}, expect: ask}
  - {agent: support, actor: sam, tool: order, args: {customer: ann, order: 17}, expect: deny}
