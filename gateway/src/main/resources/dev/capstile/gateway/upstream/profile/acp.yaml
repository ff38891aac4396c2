# For what an ACP agent asks of its editor, and what it asks leave to do itself.
# Capabilities: fs.read and fs.write on file:, shell.run on command: and env:, web.open on url:,
# and web.follow.

extends: filesystem

tools:
  fs/read_text_file:
    result: in_project
    effect: read
    needs:
      - fs.read on file:{+path}
  fs/write_text_file:
    result: in_project
    needs:
      - cap: fs.write on file:{+path}
        parents: true

  # A variable such as PATH or GIT_SSH_COMMAND changes what a command runs.
  # The folder is the terminal's cwd, where that is not the session's own.
  terminal/create:
    result: in_project
    needs:
      - shell.run on command:{line}
      - shell.run on env:{env[].name?}
      - fs.read on file:{+folder?}

  # A request to read a folder does not say how deep the agent will look.
  permission/read:
    result: in_project
    effect: read
    needs:
      - cap: fs.read on file:{+paths[]}
        lists: true
  permission/search:
    result: in_project
    effect: read
    needs:
      - cap: fs.read on file:{+paths[]}
        subtree: true
  permission/edit:
    result: in_project
    needs:
      - fs.write on file:{+paths[]}
  permission/delete:
    result: in_project
    needs:
      - cap: fs.write on file:{+paths[]}
        subtree: true

  # A request does not say which path is the source, so each is taken for one.
  permission/move:
    result: in_project
    needs:
      - cap: fs.write on file:{+paths[]}
        subtree: true
        receives: file:{+folders[]?}
      - cap: fs.read on file:{+paths[]}
        subtree: true
  permission/execute:
    result: in_project
    needs:
      - shell.run on command:{line}
      - fs.read on file:{+folders[]?}
  permission/fetch:
    targets: [url]
    effect: read
    needs:
      - web.open on url:{+url}
      - web.follow
