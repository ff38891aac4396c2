# For `capstile run`: the hosts of Gemini CLI's model and sign-in.
allow:
  - net.connect on url:https://{generativelanguage,cloudcode-pa,oauth2}.googleapis.com/**
