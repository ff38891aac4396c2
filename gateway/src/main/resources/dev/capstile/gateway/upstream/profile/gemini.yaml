# For Gemini CLI's own tools, at the hook door.
# Capabilities: fs.read and fs.write on file:, shell.run on command: and env:, web.open on url:.
# The door adds the arguments `folder`, `listed`, `glob` and `urls`.
extends: launch-files

# Gemini CLI reads this into the environment of its hooks, where BASH_ENV would replace them.
guarded:
  fs.write: [.env]

tools:
  run_shell_command:
    result: in_project
    needs:
      - shell.run on command:{command}
      - fs.read on file:{+folder?}

  read_file:
    result: in_project
    effect: read
    needs:
      - fs.read on file:{+file_path}
  read_many_files:
    result: in_project
    effect: read
    needs:
      - fs.read on file:{+listed[]}
    reaches:
      - fs.read on file:{+listed[]}
  list_directory:
    result: in_project
    effect: read
    needs:
      - fs.read on file:{+dir_path=.}
  grep_search: &search
    result: in_project
    effect: read
    needs:
      - fs.read on file:{+dir_path=.}
    reaches:
      - cap: fs.read on file:{+dir_path=.}
        content: searched
        matching: glob
  search_file_content: *search
  glob:
    result: in_project
    effect: read
    needs:
      - cap: fs.read on file:{+listed[]}
        lists: true

  write_file:
    result: in_project
    needs:
      - cap: fs.write on file:{+file_path}
        parents: true
  # Its answer shows the lines around the change.
  replace:
    result: in_project
    needs:
      - cap: fs.write on file:{+file_path}
        parents: true
      - fs.read on file:{+file_path}

  web_fetch:
    targets: ["urls[]"]
    effect: read
    needs:
      - web.open on url:{+urls[]}

  # A query reaches only the model's own provider.
  google_web_search:
    targets: []

  # A subagent's calls pass the hooks one by one.
  invoke_agent: &harmless
    harmless: true
  activate_skill: *harmless
  ask_user: *harmless
  complete_task: *harmless
  enter_plan_mode: *harmless
  exit_plan_mode: *harmless
  get_internal_docs: *harmless
  list_background_processes: *harmless
  read_background_output: *harmless
  tracker_add_dependency: *harmless
  tracker_create_task: *harmless
  tracker_get_task: *harmless
  tracker_list_tasks: *harmless
  tracker_update_task: *harmless
  tracker_visualize: *harmless
  update_topic: *harmless
  write_todos: *harmless
