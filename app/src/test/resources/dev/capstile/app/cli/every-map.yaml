# Has each kind of map that a configuration can have. The file itself stands in for secrets.
version: 1
audit: {}
writes: {}
approvals: {}
serve:
  sign_in: {client_id: console, roles: {admin: [platform]}}
  tls: {certificate: c.pem, key: k.pem}
  oidc: {issuer: "https://login.example", audience: gate, agent: {claim: azp}}
alerts:
  webhooks: {chat: {url: "https://chat.example/hook", format: slack}}
  burst: {}
tracing: {endpoint: "http://127.0.0.1:4318"}
servers:
  signed-in: {url: "https://wiki.example/mcp", oauth: {client_id: gate}}
  stdio:
    command: server
    sandbox: {allow: ["fs.read on file:./**"]}
    env: {KEY: {file: capstile.yaml}}
    tools:
      t:
        needs: [{cap: s.write}]
        reaches: [{cap: "fs.read on file:{+path}"}]
        refuse: [{when: "false", because: never}]
        dedupe: {by: id, within: 1h}
        preview: {args: {dryRun: true}}
  http: {url: "https://mcp.example"}
  service: {endpoint: "https://service.example", tools: {t: {}}}
  api: {rest: "https://api.example", tools: {t: {method: POST, path: /t}}}
  programs: {tools: {t: {run: [date]}}}
framework_tools: {t: {}}
roles: {r: {}}
tasks: {t: {required_caps: s.write}}
agents:
  a:
    allow: [{cap: s.write, limit: {max: 1, per: day}}]
tests: [{agent: a, tool: stdio__t, args: {id: 1}, expect: allow}]
