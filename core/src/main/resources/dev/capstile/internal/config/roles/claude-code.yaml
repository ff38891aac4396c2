# For `capstile run`: the hosts of Claude Code's model and sign-in.
allow:
  - net.connect on url:https://{api.anthropic.com,console.anthropic.com,claude.ai,platform.claude.com}/**
