# For mcp-server-git. Capabilities: git.list, git.read and git.write, on a repository's file: folder.

inherit_env: [GIT_AUTHOR_NAME, GIT_AUTHOR_EMAIL, GIT_COMMITTER_NAME, GIT_COMMITTER_EMAIL, EMAIL,
  GIT_CONFIG_GLOBAL, GIT_CONFIG_SYSTEM, GIT_EXEC_PATH, GIT_PYTHON_GIT_EXECUTABLE]

# The server takes a .git folder for the working tree above it.
guarded:
  git.list: [.git]
  git.read: [.git]
  git.write: [.git]

refuse:
  - when: has(args.repo_path) && args.repo_path.contains('$')
    because: "argument 'repo_path': the server would expand a $ in it"

tools:
  # These show names and commit messages, but no file's content.
  git_status:
    result: trusted
    effect: read
    needs:
      - cap: git.list on file:{+repo_path}
        lists: true
  git_log: &list
    result: trusted
    effect: read
    needs:
      - git.list on file:{+repo_path}
  git_branch: *list

  git_diff_unstaged: &changes
    result: trusted
    effect: read
    needs: &read
      - cap: git.read on file:{+repo_path}
        whole: true
    reaches:
      - cap: fs.read on file:{+repo_path}
        content: tracked
    only_reaches: true
  git_diff_staged: *changes

  # History holds files that are no longer on disk, so no walk of the folder could bound these.
  git_diff: &history
    result: trusted
    effect: read
    needs: *read
  git_show: *history

  # Each of git_add's files is a pathspec: a relative or an absolute path, or a pattern.
  git_add:
    result: trusted
    targets: []
    needs: &write
      - cap: git.write on file:{+repo_path}
        whole: true
    reaches:
      - fs.read on file:{+repo_path}/{+files[]?}
      - cap: fs.read on file:{+files[]?}
        when: args.files.exists(f, f.startsWith('/'))
      - cap: fs.read on file:{+repo_path}
        when: args.files.exists(f, f.matches(r'^:|[*?[\\]'))
    only_reaches: true

  # These change only git's own files.
  git_reset: &bookkeeping
    result: trusted
    targets: []
    needs: *write
    reaches: []
    only_reaches: true
  git_commit: *bookkeeping
  git_create_branch: *bookkeeping

  # Another branch may hold any file, and a checkout overwrites even those that git ignores.
  git_checkout:
    result: trusted
    targets: []
    needs: *write
    reaches:
      - cap: fs.write on file:{+repo_path}
        content: tracked
