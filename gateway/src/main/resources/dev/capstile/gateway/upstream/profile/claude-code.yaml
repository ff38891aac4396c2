# For Claude Code's own tools, at the hook door.
# Capabilities: fs.read and fs.write on file:, shell.run on command: and env:, web.open on url:.
# The door adds the arguments `folder` and `listed`, and a `glob` for Grep's `type`.
extends: launch-files

tools:
  Bash:
    result: in_project
    needs:
      - shell.run on command:{command}
      - fs.read on file:{+folder?}
  Monitor:
    result: in_project
    needs:
      - shell.run on command:{command?}
      - fs.read on file:{+folder?}
      - cap: tool.claude-code.Monitor
        when: has(args.ws)

  Read:
    result: in_project
    effect: read
    needs:
      - fs.read on file:{+file_path}
  # It searches the files that git ignores too.
  Grep:
    result: in_project
    effect: read
    needs:
      - fs.read on file:{+path=.}
    reaches:
      - cap: fs.read on file:{+path=.}
        matching: glob
  Glob:
    result: in_project
    effect: read
    needs:
      - cap: fs.read on file:{+listed[]}
        lists: true

  Write:
    result: in_project
    needs:
      - cap: fs.write on file:{+file_path}
        parents: true
  # An edit's answer shows the lines around the change.
  Edit: &edit
    result: in_project
    needs:
      - cap: fs.write on file:{+file_path}
        parents: true
      - fs.read on file:{+file_path}
  MultiEdit: *edit
  NotebookEdit:
    result: in_project
    needs:
      - fs.write on file:{+notebook_path}
      - fs.read on file:{+notebook_path}

  # It follows no redirect to another host.
  WebFetch:
    targets: [url]
    effect: read
    needs:
      - web.open on url:{+url}

  # A query reaches only the model's own provider.
  WebSearch:
    targets: []

  # A subagent's calls pass the hooks one by one, unless it runs on another machine.
  Agent:
    harmless: true
    needs:
      - cap: tool.claude-code.Agent
        when: has(args.isolation) && args.isolation == "remote"

  AskUserQuestion: &harmless
    harmless: true
  EnterPlanMode: *harmless
  ExitPlanMode: *harmless
  ReportFindings: *harmless
  Skill: *harmless
  StructuredOutput: *harmless
  TaskCreate: *harmless
  TaskGet: *harmless
  TaskList: *harmless
  TaskOutput: *harmless
  TaskStop: *harmless
  TaskUpdate: *harmless
  TodoWrite: *harmless
  ToolSearch: *harmless
