version: 1
environment: dev
# Each door has a ledger of its own, and their hashes are compared.
audit: {hash_key: the same for every door}
# Without it, a gateway names the commands that answer, and the library does not.
approvals: {message: "{tool} has not run: it waits for approval as {approvalId}."}
writes:
  wait: 50ms
servers:
  notes:
    endpoint: NOTES_URL
    tools:
      read: &read {effect: read, needs: ["notes.read on note:{note}"]}
      read_many: &read_many {effect: read, needs: ["notes.read on note:{notes[]}"]}
      append: &append {effect: write, needs: ["notes.write on note:{note}"]}
      put: &put {effect: write, needs: ["notes.write on note:{note}"], preview: true, idempotent: true}
      erase: &erase {effect: write, needs: ["notes.erase on note:{note}"]}
      refund: &refund
        effect: write
        needs: ["shop.refund on order:{order}"]
        dedupe: {by: [order], within: 24h}
  down:
    endpoint: DOWN_URL
    tools:
      append: {effect: write, needs: ["notes.write on note:{note}"]}
framework_tools:
  notes__read: *read
  notes__read_many: *read_many
  notes__append: *append
  notes__put: *put
  notes__erase: *erase
  notes__refund: *refund
  down__append: *append
agents:
  clerk:
    # With no defaults, a field that a call leaves out is missing on every door.
    contract: strict
    allow:
      - notes.read on note:*
      - notes.write on note:todo
      - {cap: notes.write on note:old, expires_at: 2020-01-01T00:00:00Z}
      - {cap: notes.write on note:live, environments: [prod]}
      - {cap: notes.write on note:short, when: size(args.text) < 3}
      - {cap: notes.write on note:once, limit: 1 per day}
      - shop.refund on order:*
    ask:
      - notes.write on note:policy*
    deny:
      - notes.* on note:secret
tasks:
  look:
    required_caps: [notes.read on note:todo]
