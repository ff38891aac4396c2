# The policy for the events in hook-events.jsonl.
version: 1
agents:
  coder:
    roles:
      - builtin:coding
      - builtin:no-secrets
    otherwise: ask
    after_untrusted: ask
    allow:
      - web.open on url:https://example.com/**
