# For `capstile run`: the hosts of Codex's model and sign-in.
allow:
  - net.connect on url:https://{api.openai.com,auth.openai.com,chatgpt.com}/**
