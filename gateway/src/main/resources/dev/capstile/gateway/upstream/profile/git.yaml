# For mcp-server-git. Capabilities: git.list, git.read and git.write, on a repository's file: folder.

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
    effect: read
    needs:
      - cap: git.list on file:{+repo_path}
        lists: true
  git_log: &list
    effect: read
    needs:
      - git.list on file:{+repo_path}
  git_branch: *list

  # History holds files that are no longer on disk, so no walk of the folder could bound these.
  git_diff_unstaged: &read
    effect: read
    needs:
      - cap: git.read on file:{+repo_path}
        whole: true
  git_diff_staged: *read
  git_diff: *read
  git_show: *read

  # Each of git_add's files is a pathspec, which can be a folder or a pattern.
  git_add: &write
    needs:
      - cap: git.write on file:{+repo_path}
        whole: true
  git_reset: *write
  git_commit: *write
  git_create_branch: *write
  git_checkout: *write
