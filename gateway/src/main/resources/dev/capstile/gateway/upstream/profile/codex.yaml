# For Codex's own tools, at the hook door. It reads and searches files through its shell.
# Capabilities: fs.read and fs.write on file:, shell.run on command: and env:.
# The door adds the arguments `folder`, `written` and `read`.
extends: launch-files

tools:
  Bash:
    result: in_project
    needs:
      - shell.run on command:{command}
      - fs.read on file:{+folder?}

  # What a patch moves can be read at its new place, so it must be readable at its old one.
  apply_patch:
    result: in_project
    needs:
      - cap: fs.write on file:{+written[]}
        parents: true
      - fs.read on file:{+read[]?}

  view_image:
    result: in_project
    effect: read
    needs:
      - fs.read on file:{+path}

  # A subagent's calls pass the hooks one by one.
  spawn_agent: &harmless
    harmless: true
  send_input: *harmless
  wait_agent: *harmless
  resume_agent: *harmless
  close_agent: *harmless
  request_user_input: *harmless
  tool_search: *harmless
  update_plan: *harmless
