# For github/github-mcp-server. Scopes are repo:OWNER/REPO, in any letter case, and under it
# branch/NAME. A tool that could reach any repository has a need with no scope.
#
# No need holds the number of an issue or a pull request: the server takes 7, "7" and "7e0" alike.
#
# Anyone can write an issue, a comment or a public file, so results are untrusted. After one, a push
# or a post passes alone only in a repository that the person named; a merge or a review never does.

inherit_env: [GITHUB_PERSONAL_ACCESS_TOKEN, GITHUB_HOST, GITHUB_TOOLSETS, GITHUB_TOOLS, GITHUB_READ_ONLY,
  GITHUB_LOCKDOWN_MODE, DOCKER_HOST, DOCKER_CONTEXT, DOCKER_CONFIG, XDG_RUNTIME_DIR,
  HTTP_PROXY, HTTPS_PROXY, NO_PROXY, http_proxy, https_proxy, no_proxy]

# The server puts these arguments into a URL unescaped, where they could name another resource.
refuse:
  - when: >-
      ['owner', 'repo', 'org', 'organization', 'related_owner', 'related_repo', 'username',
       'gist_id', 'ghsaId', 'notificationID']
      .exists(key, key in args && args[key] != null &&
        (!args[key].matches('^[A-Za-z0-9_.-]*$') || args[key] in ['.', '..']))
    because: "an owner, a repository or an id must be one plain name, of letters, digits and _ . -"
  - when: >-
      ['path', 'ref', 'sha', 'tree_sha', 'tag', 'branch', 'from_branch', 'resource_id',
       'workflow_id', 'threadID']
      .exists(key, key in args && args[key] != null &&
        args[key].matches(r'(?i)(^|[/\\])\.\.([/\\?#]|$)|%(2e|2f|5c|25)'))
    because: "a path, a ref or an id must have no '..' segment, and no escaped dot or slash"
  # GitHub takes main, heads/main and refs/heads/main for one branch, so only one spelling passes.
  - when: has(args.branch) && args.branch.matches('^(refs/|heads/|HEAD$|@$)|[%?#~^:]')
    because: "argument 'branch': give the branch's own name, such as main and not refs/heads/main"

# Its resources are the files of any repository.
resource_needs: [github.read]

tools:
  # Reading. One commit is on many branches and `sha` overrides `ref`, so a read is of the whole.
  get_file_contents: &read
    effect: read
    needs:
      - &read-repo
        cap: github.read on repo:{owner|lower}/{repo|lower}
        whole: true
  get_file_blame: *read
  get_repository_tree: *read
  get_commit: *read
  list_commits: *read
  list_branches: *read
  get_tag: *read
  list_tags: *read
  get_latest_release: *read
  get_release_by_tag: *read
  list_releases: *read
  list_repository_collaborators: *read
  list_issues: *read
  find_duplicate: *read
  get_label: *read
  list_label: *read
  pull_request_read: *read
  list_pull_requests: *read
  get_discussion: *read
  get_discussion_comments: *read
  actions_get: *read
  actions_list: *read
  get_job_logs: *read
  get_code_quality_finding: *read

  # A parent or a sub-issue may be in any repository.
  issue_read:
    effect: read
    needs:
      - *read-repo
      - cap: github.read
        when: "!(args.method in ['get', 'get_comments', 'get_labels'])"

  list_discussions: &read-discussions
    effect: read
    needs:
      - cap: github.read on repo:{owner|lower}/{repo|lower=.github}
        whole: true
  list_discussion_categories: *read-discussions

  list_issue_types: &read-repo-or-org
    effect: read
    needs:
      - &read-repo-if-named
        cap: github.read on repo:{owner|lower}/{repo|lower?}
        whole: true
      - cap: github.read on org:{owner|lower}
        when: "!has(args.repo) || args.repo == null"
  list_issue_fields: *read-repo-or-org
  ui_get:
    effect: read
    needs:
      - *read-repo-if-named
      - cap: github.read on org:{owner|lower}
        when: "!(args.method in ['labels', 'assignees', 'milestones', 'branches'])"
  get_team_members:
    effect: read
    needs:
      - github.read on org:{org|lower}

  list_notifications:
    effect: read
    needs:
      - cap: github.read on repo:{owner|lower?}/{repo|lower?}
        whole: true
      - cap: github.read
        when: "!has(args.owner) || args.owner == null || !has(args.repo) || args.repo == null"

  get_gist:
    effect: read
    needs:
      - github.read on gist:{gist_id|lower}
  get_me:
    result: trusted
    trusted_fields: [login]
    effect: read
    needs:
      - github.read on site:users
  search_users: &search-users
    effect: read
    needs:
      - github.read on site:users
  search_orgs: *search-users
  get_global_security_advisory: &read-advisories
    effect: read
    needs:
      - github.read on site:advisories
  list_global_security_advisories: *read-advisories

  # A query can name any repository, whatever `owner` and `repo` say. So can a project or an id.
  search_code: &read-anywhere
    effect: read
    needs: [github.read]
  search_commits: *read-anywhere
  search_issues: *read-anywhere
  search_pull_requests: *read-anywhere
  search_repositories: *read-anywhere
  issue_dependency_read: *read-anywhere
  projects_get: *read-anywhere
  projects_list: *read-anywhere
  get_notification_details: *read-anywhere
  get_teams: *read-anywhere
  list_gists: *read-anywhere
  list_starred_repositories: *read-anywhere

  # Alerts hold leaked secrets, and flaws that are not yet public.
  get_code_scanning_alert: &security
    private: true
    effect: read
    needs:
      - cap: github.security on repo:{owner|lower}/{repo|lower}
        whole: true
  list_code_scanning_alerts: *security
  get_dependabot_alert: *security
  list_dependabot_alerts: *security
  get_secret_scanning_alert: *security
  list_secret_scanning_alerts: *security
  list_repository_security_advisories: *security
  list_org_repository_security_advisories:
    private: true
    effect: read
    needs:
      - cap: github.security on repo:{org|lower}
        whole: true

  # Pushing. A workflow runs from any branch, with a token that may push elsewhere and merge.
  create_branch:
    result: trusted
    targets: [owner, repo, branch]
    record: [owner, repo, branch]
    needs:
      - &push github.write on repo:{owner|lower}/{repo|lower}/branch/{+branch}
  push_files:
    result: trusted
    targets: [owner, repo, branch]
    record: [owner, repo, branch]
    needs:
      - *push
      - &actions
        cap: github.actions on repo:{owner|lower}/{repo|lower}
        whole: true
        when: args.files.exists(file, file.path.matches(r'(?i)(^|/)\.github(/|$)'))
  delete_file: &push-file
    result: trusted
    targets: [owner, repo, branch]
    record: [owner, repo, branch, path]
    needs:
      - *push
      - <<: *actions
        when: args.path.matches(r'(?i)(^|/)\.github(/|$)')
  create_or_update_file:
    <<: *push-file
    refuse:
      - when: has(args.path) && args.path.matches('[%?#]')
        because: "argument 'path': the server would take %, ? or # for part of a URL; use push_files"
  actions_run_trigger:
    record: [owner, repo, method]
    needs:
      - cap: github.actions on repo:{owner|lower}/{repo|lower}
        whole: true

  # Merging. The arguments do not say which branch changes.
  merge_pull_request:
    record: [owner, repo, pullNumber]
    needs:
      - &merge
        cap: github.merge on repo:{owner|lower}/{repo|lower}
        whole: true
  # This merges the base into the head, which may be main, or a branch of any fork.
  update_pull_request_branch:
    record: [owner, repo, pullNumber]
    needs: [*merge, github.write]

  # Copilot pushes and reviews under its own name, once it is assigned, requested or mentioned.
  assign_copilot_to_issue: &call-copilot
    needs:
      - &copilot
        cap: github.copilot on repo:{owner|lower}/{repo|lower}
        whole: true
  assign_copilot_to_issue_with_intent: *call-copilot
  request_copilot_review: *call-copilot

  # Comments and reviews.
  add_issue_comment: &say
    targets: [owner, repo]
    needs:
      - &comment github.comment on repo:{owner|lower}/{repo|lower}
      - &mention
        <<: *copilot
        when: has(args.body) && args.body.matches('(?i)@copilot')
  add_comment_to_pending_review: *say
  add_pull_request_review_comment: *say
  add_reply_to_pull_request_comment: *say
  add_issue_reaction: &react
    targets: [owner, repo]
    needs: [*comment]
  add_issue_comment_reaction: *react
  add_pull_request_review_comment_reaction: *react
  delete_pending_pull_request_review: *react
  create_pull_request_review: &review
    record: [owner, repo, pullNumber, event]
    needs:
      - *comment
      - *mention
      - &verdict
        cap: github.approve on repo:{owner|lower}/{repo|lower}
        when: has(args.event) && args.event != 'COMMENT'
  submit_pending_pull_request_review: *review

  # These find a thread or a comment by its id alone, in whatever repository it is.
  resolve_review_thread: &moderate
    needs: [github.moderate]
  unresolve_review_thread: *moderate
  pull_request_review_write:
    record: [owner, repo, pullNumber, method, event]
    needs:
      - *comment
      - *mention
      - *verdict
      - cap: github.moderate
        when: "!(args.method in ['create', 'submit_pending', 'delete_pending'])"
  discussion_comment_write:
    needs:
      - cap: *comment
        when: args.method in ['add', 'reply']
      - cap: github.moderate
        when: "!(args.method in ['add', 'reply'])"

  # Pull requests.
  create_pull_request: &pull
    targets: [owner, repo]
    needs:
      - github.pull on repo:{owner|lower}/{repo|lower}
      - *mention
      - <<: *copilot
        when: has(args.reviewers) && args.reviewers.exists(name, name.matches('(?i)copilot'))
  update_pull_request: *pull
  update_pull_request_body: *pull
  update_pull_request_title: *pull
  update_pull_request_state: *pull
  update_pull_request_draft_state: *pull
  request_pull_request_reviewers: *pull

  # Issues and labels. To GitHub a pull request is an issue too, so these can edit and close one.
  create_issue: &issue
    targets: [owner, repo]
    needs:
      - &edit-issues github.issue on repo:{owner|lower}/{repo|lower}
      - *mention
  update_issue_body: *issue
  update_issue_title: *issue
  update_issue_state: *issue
  update_issue_type: *issue
  update_issue_labels: *issue
  update_issue_milestone: *issue
  set_issue_fields: *issue
  label_write: *issue
  remove_sub_issue: *issue
  reprioritize_sub_issue: *issue
  issue_write: &assign
    needs:
      - *edit-issues
      - *mention
      - <<: *copilot
        when: >-
          has(args.assignees) && args.assignees.exists(one,
            (type(one) == string ? one : one.login).matches('(?i)copilot'))
  update_issue_assignees: *assign

  # The other issue may be in any repository, as may a project's items.
  add_sub_issue: &issue-anywhere
    needs: [github.issue]
  projects_write: *issue-anywhere
  sub_issue_write:
    needs:
      - *edit-issues
      - cap: github.issue
        when: "!(args.method in ['remove', 'reprioritize'])"
  issue_dependency_write:
    needs:
      - *edit-issues
      - github.issue on repo:{related_owner|lower?}/{related_repo|lower?}
      - cap: github.issue on repo:{related_owner|lower?}/{repo|lower}
        when: "!has(args.related_repo) || args.related_repo == null"
      - cap: github.issue on repo:{owner|lower}/{related_repo|lower?}
        when: "!has(args.related_owner) || args.related_owner == null"

  # GitHub picks the owner, or adjusts the name, of a new repository.
  create_repository:
    record: [organization, name]
    needs: [github.admin]
  fork_repository:
    record: [owner, repo, organization]
    needs: [github.admin, *read-repo]
  delete_repository:
    record: [owner, repo]
    needs:
      - cap: github.admin on repo:{owner|lower}/{repo|lower}
        whole: true

  # The user's own stars, notifications and gists.
  star_repository: &follow-repo
    needs:
      - github.account on repo:{owner|lower}/{repo|lower}
  unstar_repository: *follow-repo
  manage_repository_notification_subscription: *follow-repo
  dismiss_notification: &notifications
    targets: []
    needs: [github.account]
  manage_notification_subscription: *notifications
  mark_all_notifications_read: *notifications
  create_gist:
    needs:
      - github.gist on gist:new
  update_gist:
    needs:
      - github.gist on gist:{gist_id|lower}
