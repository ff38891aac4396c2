# Uses the keys of the configuration, and tests what they mean. It is only checked, never served.
version: 1
environment: dev
store: elsewhere/ledger.db
audit: {hash_key: "${FIXTURE_UNSET:-not a secret, only a fixture's key}"}
writes: {keep: 2d, max_result: 1MiB, wait: 10s}
approvals: {ttl: 1h, wait: 500ms, message: "{tool} waits as {approvalId}."}
approve_in_client: yes
serve:
  listen: "[::1]:7420"
  tls: {certificate: cert.pem, key: key.pem}
  max_in_flight: 64
  max_body: 1MiB
  drain: 5s
  url: https://gate.example
  hosts: [gate.internal.example]
  origins: ["https://app.example"]
  oidc:
    issuer: https://login.example
    jwks_uri: https://login.example/keys
    audience: gate
    algorithms: [RS256, ES256]
    scopes: [tools]
    agent: {claim: azp, values: {support-bot: support}}
    actor: {claim: email}
    workspace: acme
    groups: {claim: roles}
  sign_in:
    issuer: https://login.example
    client_id: console
    client_secret: not a secret
    scopes: [groups]
    actor: {claim: email}
    groups: {claim: groups}
    roles: {viewer: [staff], approver: [finance], admin: [platform]}
alerts:
  webhooks:
    chat: {url: "https://chat.example/hook", format: slack, types: [call.unknown]}
    pager: {url: "https://pager.example", secret: whsec_bm90IGEgc2VjcmV0LCBvbmx5IGEgZml4dHVyZQ==}
  burst: {blocks: 5, within: 30s}
  group_for: 2m
tracing: {endpoint: "https://traces.example", headers: {x-team: shop}, service_name: gate}
x-shared: &patient {timeout: 1m}
servers:
  fs:
    <<: *patient
    command: files-server
    args: [./project]
    cwd: .
    env: {MODE: quiet, KEY: {file: hash.key}}
    profile: filesystem
    root: ./project
    roots: [./project]
    prefix: ""
    max_request: 1MiB
    max_concurrent: 4
    per_caller: false
    pin: true
    serial_writes: true
    except_tools: [move_file]
    tools:
      unpack:
        reaches: [{cap: "fs.read on file:{+to}", when: has(args.merge), content: any, matching: glob}]
        needs:
          - {cap: "fs.write on file:{+to}", subtree: true, writes: true, parents: true}
          - {cap: "fs.read on file:{+from}", when: has(args.from)}
  wiki:
    url: https://wiki.example/mcp
    oauth:
      client_id: gate
      client_secret: {file: hash.key}
      issuer: https://login.example
      redirect_uri: http://127.0.0.1:8765/callback
      scopes: [read]
      grant: authorization_code
      per_actor: true
  reports:
    enabled: false
    url: https://reports.example/mcp
    ca_file: ca.pem
    oauth: {client_id: gate, private_key: {file: key.pem}, grant: client_credentials}
  tickets:
    url: https://tickets.example/mcp
    headers: {Authorization: {file: hash.key, prefix: "Bearer "}}
    trust_annotations: true
    only_tools: [close]
    tools:
      close:
        effect: write
        needs: ["tickets.close on ticket:{ids[]}"]
        refuse: [{when: has(args.force), because: nothing is closed by force}]
        record: [ids]
        redact: [card, "items[].iban"]
        idempotent: true
        only_reaches: false
        cancellable: true
        fails_cleanly: true
        preview: {args: {dryRun: true}}
  notes:
    endpoint: https://notes.example/tools/call
    header_prefix: x-notes-
    tools:
      append: {needs: ["notes.write on doc:{call.workspaceId}/{call.documentId}"], preview: true}
  shop:
    rest: https://shop.example/v1
    tools:
      refund:
        description: Refunds an order.
        timeout: 5s
        input_schema: {type: object, properties: {order: {type: string}, amount: {type: number}}}
        method: POST
        path: /orders/{order}/refunds
        query: {notify: "{notify?}"}
        body: {amount: "{amount}"}
        needs: ["shop.refund on order:{order|lower}"]
        dedupe: {by: [order], within: 24h}
  text:
    tools:
      count: {effect: read, run: [wc, -w], stdin: "{text}", needs: text.count}
  retired: {enabled: false, command: old-server}
framework_tools:
  lookUp: {effect: read, needs: ["shop.read on order:{order}"]}
deny:
  - fs.* on file:**/.env
roles:
  reader:
    allow: [fs.read on file:./project/**]
    ask: [fs.read on file:./project/payroll/**]
    deny: [tickets.close on ticket:1]
agents:
  support:
    roles: [reader]
    approve_in_client: false
    mode: enforce
    allow:
      - tickets.close on ticket:*
      - notes.write on doc:{call.workspaceId}/*
      - {cap: text.count, environments: [prod]}
      - cap: shop.refund on order:*
        except: ["order:vip-*"]
        expires_at: 2126-01-31
        limit: [20 per day, {max: 500, sum: amount, per: day, each: actor}]
    ask:
      - {cap: "shop.refund on order:big-*", when: args.amount > 100, approvers: [finance]}
  batch: {contract: strict, roles: reader}
tasks:
  refund-order: {required_caps: ["shop.refund on order:{order}"], otherwise: ask}
tests:
  - {agent: support, tool: read_text_file, args: {path: a/b.md}, expect: allow}
  - {agent: support, tool: read_text_file, args: {path: payroll/may.csv}, expect: ask}
  - {agent: support, tool: read_text_file, args: {path: a/../.env}, expect: deny, reason: denied_by_rule}
  - {agent: support, tool: read_text_file, args: {path: ../outside}, expect: deny, reason: out_of_scope}
  - {agent: support, tool: tickets__close, args: {ids: [2, 3]}, expect: allow}
  - {agent: support, tool: tickets__close, args: {ids: [2, 1]}, expect: deny, reason: denied_by_rule}
  - {agent: support, tool: notes__append, actor: ann, groups: [staff], workspace: acme, document: plan, expect: allow}
  - {agent: support, tool: text__count, args: {text: a}, expect: deny, reason: wrong_environment}
  - {agent: support, tool: shop__refund, args: {order: big-1, amount: 100}, expect: allow}
  - {agent: support, tool: shop__refund, args: {order: big-1, amount: 101}, expect: ask}
  - {agent: support, tool: shop__refund, args: {order: VIP-1, amount: 1}, expect: deny}
  - name: a date is the start of that day
    agent: support
    tool: shop__refund
    args: {order: a, amount: 1}
    at: 2126-01-31T00:00:00Z
    expect: deny
    reason: expired
  - {agent: support, tool: shop__refund, args: {order: b, amount: 1}, task: refund-order, params: {order: a}, expect: ask}
