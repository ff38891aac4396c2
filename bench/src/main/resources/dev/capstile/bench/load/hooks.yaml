version: 1
store: ../soak/ledger.db
agents:
  coder:
    roles: [builtin:coding, builtin:no-secrets]
    after_untrusted: ask
    allow:
      - web.open on url:https://example.com/**
