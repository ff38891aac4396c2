# A base for any profile whose tools need fs.write. It maps no tool.

# Git, editors and coding agents run what these files name, or take their permissions from them.
# So writing one is running a command. A folder is guarded with all that it holds.
guarded:
  fs.write:
    # Git, and the programs that manage its hooks
    - .git
    - .gitconfig
    - .config/git
    - .githooks
    - .husky
    - .pre-commit-config.yaml
    - lefthook.yml
    - lefthook.yaml
    - .lefthook.yml
    - .lefthook.yaml
    - lefthook-local.yml
    - .lefthook
    # Shells, which editors and agents start
    - .envrc
    - .profile
    - .bashrc
    - .bash_profile
    - .bash_login
    - .zshrc
    - .zshenv
    - .zprofile
    - .config/fish
    # Claude. Agents, commands and skills can declare hooks and allowed tools.
    - .mcp.json
    - .claude.json
    - .claude/settings.json
    - .claude/settings.local.json
    - .claude/hooks
    - .claude/agents
    - .claude/commands
    - .claude/skills
    - .claude/plugins
    - claude_desktop_config.json
    - managed-settings.json
    - managed-settings.d
    - managed-mcp.json
    # Codex
    - .codex/.env
    - .codex/config.toml
    - .codex/hooks.json
    - .codex/hooks
    - .codex/rules
    - .codex/agents
    # Gemini CLI and Qwen Code
    - .gemini/settings.json
    - .gemini/policies
    - .gemini/hooks
    - .gemini/commands
    - .gemini/agents
    - .gemini/extensions
    - .gemini/trustedFolders.json
    - .gemini/trusted_hooks.json
    - .gemini/.env
    - gemini-cli/settings.json
    - gemini-cli/policies
    - .qwen/settings.json
    # opencode
    - opencode.json
    - opencode.jsonc
    - .config/opencode
    - .opencode/package.json
    - .opencode/agent
    - .opencode/agents
    - .opencode/command
    - .opencode/commands
    - .opencode/plugin
    - .opencode/plugins
    - .opencode/tool
    - .opencode/tools
    # Reasonix and Hermes
    - reasonix.toml
    - .reasonix/config.toml
    - .reasonix/settings.json
    - .reasonix/hooks
    - reasonix/config.toml
    - .hermes/config.yaml
    - .hermes/.env
    - .hermes/hooks
    - .hermes/plugins
    # Cursor
    - .cursor/mcp.json
    - .cursor/hooks.json
    - .cursor/hooks
    - .cursor/cli.json
    - .cursor/cli-config.json
    - .cursor/permissions.json
    - .cursor/environment.json
    - .cursor/worktrees.json
    # Other coding agents
    - .aider.conf.yml
    - .amazonq/mcp.json
    - .clinerules/hooks
    - cline_mcp_settings.json
    - .continue/config.yaml
    - .continue/mcpServers
    - .copilot/config.json
    - .copilot/mcp-config.json
    - .github/hooks
    - .junie/mcp
    - .kiro/hooks
    - .kiro/settings
    - .roo/mcp.json
    - .windsurf/hooks.json
    - windsurf/hooks.json
    - windsurf/mcp_config.json
    # VS Code and its forks
    - .vscode/mcp.json
    - .vscode/tasks.json
    - .vscode/launch.json
    - .vscode/settings.json
    - Code/User/settings.json
    - Code/User/tasks.json
    - Code/User/mcp.json
    - Cursor/User/settings.json
    - .devcontainer.json
    - .devcontainer/devcontainer.json
    # Zed
    - .zed/settings.json
    - .zed/tasks.json
    - .zed/debug.json
    - zed/settings.json
    - zed/tasks.json
    - Zed/settings.json
    - Zed/tasks.json
    # JetBrains IDEs and Vim
    - .jetbrains/acp.json
    - .idea/workspace.xml
    - .idea/runConfigurations
    - .idea/startup.xml
    - .idea/watcherTasks.xml
    - .exrc
    - .nvim.lua
    - .vimrc
