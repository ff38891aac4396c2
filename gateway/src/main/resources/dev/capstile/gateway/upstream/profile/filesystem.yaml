# For @modelcontextprotocol/server-filesystem. Capabilities: fs.read and fs.write, on file: scopes.

extends: launch-files
root_from_args: true

tools:
  read_file: &read
    result: trusted
    effect: read
    needs:
      - fs.read on file:{+path}
  read_text_file: *read
  read_media_file: *read
  get_file_info: *read
  read_multiple_files:
    result: trusted
    effect: read
    needs:
      - fs.read on file:{+paths[]}

  # These show the names in a folder that may be listed, also of denied files, but never content.
  list_directory: *read
  list_directory_with_sizes: *read
  directory_tree: &tree
    result: trusted
    effect: read
    needs:
      - cap: fs.read on file:{+path}
        lists: true
        exclude_with: excludePatterns
  search_files: *tree
  list_allowed_directories:
    result: trusted
    effect: read
    needs:
      - fs.read on file:.

  write_file:
    result: trusted
    targets: []
    effect: write
    needs:
      - fs.write on file:{+path}

  # The answer is a diff, which shows the file's content, in a preview too.
  edit_file:
    result: trusted
    targets: []
    effect: write
    preview: {args: {dryRun: true}}
    needs:
      - fs.write on file:{+path}
      - fs.read on file:{+path}

  create_directory:
    result: trusted
    targets: []
    effect: write
    needs:
      - cap: fs.write on file:{+path}
        parents: true

  # What moves can be read at its new place, so it must be readable at its old one.
  move_file:
    result: trusted
    targets: []
    effect: write
    needs:
      - cap: fs.write on file:{+source}
        subtree: true
      - cap: fs.read on file:{+source}
        subtree: true
      - cap: fs.write on file:{+destination}
        receives: file:{+source}
