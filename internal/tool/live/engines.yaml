# How to log each real engine in to the loopback API, and to open or close its gates.
# {api}, {key}, {key-end}, {cwd}, {cwd-id} and {now} are filled in at each launch. Paths are under HOME.
format: 1
engines:
  claude:
    package: "@anthropic-ai/claude-code"
    tools: {write: Write, path: file_path, read: Read, mcp: "mcp__{server}__{tool}", ask: AskUserQuestion, background: Agent}
    env:
      ANTHROPIC_BASE_URL: "{api}"
      ANTHROPIC_API_KEY: "{key}"
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1"
      IS_SANDBOX: "1" # or root may not skip permissions
    files:
      - path: .claude.json
        merge: '{"hasCompletedOnboarding": true, "customApiKeyResponses": {"approved": ["{key-end}"]}}'
      # In auto mode a model judges tool calls, and no dialog appears.
      - {path: .claude/settings.json, under: true, merge: '{"permissions": {"defaultMode": "default", "allow": ["Write"]}}'}
    gates:
      - name: trust
        natural: true
        open: {files: {path: .claude.json, merge: '{"projects": {"{cwd}": {"hasTrustDialogAccepted": false}}}'}}
        closed: {files: {path: .claude.json, merge: '{"projects": {"{cwd}": {"hasTrustDialogAccepted": true}}}'}}
      - name: bypass
        natural: true
        open:
          args: --dangerously-skip-permissions
          files:
            - {path: .claude.json, merge: '{"bypassPermissionsModeAccepted": false}'}
            - {path: .claude/settings.json, merge: '{"skipDangerousModePermissionPrompt": false}'}
        closed: {files: {path: .claude.json, merge: '{"bypassPermissionsModeAccepted": true}'}}
      - name: auto-mode
        open:
          files:
            - {path: .claude.json, merge: '{"hasSeenAutoDefaultNudge": false}'}
            - {path: .claude/settings.json, merge: '{"permissions": {"defaultMode": "default"}}'}
        closed: {files: {path: .claude.json, merge: '{"hasSeenAutoDefaultNudge": true}'}}
  codex:
    package: "@openai/codex"
    limits: true
    tools: {write: apply_patch, mcp: "mcp__{server}__{tool}"}
    # Each launch has its own API, so this cannot go in the file that they share.
    args: [-c, 'model_provider="mock"', -c, 'model_providers.mock={name="Mock",base_url="{api}/v1",wire_api="responses",requires_openai_auth=true}']
    args-beside: [-c, --config]
    files: {path: .codex/auth.json, merge: '{"OPENAI_API_KEY": "{key}"}'}
    gates:
      - name: update
        open: {files: {path: .codex/version.json, text: '{"latest_version": "9.9.9", "last_checked_at": "{now}"}'}}
        closed: {files: {path: .codex/version.json, text: '{"latest_version": "0.0.1", "last_checked_at": "{now}"}'}}
      - name: trust
        natural: true
        open: {repository: true, files: {path: .codex/config.toml, text: ""}}
        closed: {args: [-c, 'projects={"{cwd}"={trust_level="trusted"}}']}
  copilot:
    package: "@github/copilot"
    tools: {write: create, path: path, content: file_text, creates: true, mcp: "{server}-{tool}", ask: ask_user, question: form}
    env:
      COPILOT_OFFLINE: "true"
      COPILOT_PROVIDER_TYPE: anthropic
      COPILOT_PROVIDER_BASE_URL: "{api}"
      COPILOT_PROVIDER_API_KEY: "{key}"
      COPILOT_MODEL: claude-sonnet-4.5
    files:
      - {path: .copilot/settings.json, merge: '{"bashEnv": true}'}
      - {path: .copilot/permissions-config.json, merge: '{"locations": {"{cwd}": {"tool_approvals": [{"kind": "write"}]}}}'}
    gates:
      - name: trust
        natural: true
        open: {files: {path: .copilot/config.json, text: "{}"}}
        closed: {files: {path: .copilot/config.json, merge: '{"trustedFolders": ["{cwd}"]}'}}
  gemini:
    package: "@google/gemini-cli"
    tools: {write: write_file, path: file_path, mcp: "mcp_{server}_{tool}", ask: ask_user, question: typed}
    # A fixed model needs no routing request.
    env: {GOOGLE_GEMINI_BASE_URL: "{api}", GEMINI_API_KEY: "{key}", GEMINI_MODEL: gemini-2.5-pro}
    files: {path: .gemini/settings.json, merge: '{"security": {"auth": {"selectedType": "gemini-api-key"}}, "tools": {"allowed": ["write_file"]}}'}
    gates:
      - name: trust
        natural: true
        open: {files: {path: .gemini/trustedFolders.json, text: "{}"}}
        closed: {files: {path: .gemini/trustedFolders.json, merge: '{"{cwd}": "TRUST_FOLDER"}'}}
  kimi:
    package: "@moonshot-ai/kimi-code"
    env: {KIMI_MODEL_BASE_URL: "{api}/v1", KIMI_MODEL_API_KEY: "{key}", KIMI_MODEL_NAME: mock-model, KIMI_MODEL_PROVIDER_TYPE: openai}
    gates:
      - name: trust
        natural: true
        open: {files: {path: ".kimi-code/workspace-trust/wd_{cwd-id}", remove: true}}
        closed: {files: {path: ".kimi-code/workspace-trust/wd_{cwd-id}", text: '{"root": "{cwd}", "trustedAt": 1}'}}
  openclaw:
    package: openclaw
    env: {TMUXSIM_MODEL_API: "{api}/v1"}
    files:
      path: .openclaw/openclaw.json
      merge: |
        {"agents": {"defaults": {"model": {"primary": "mock/mock-model"}, "workspace": "{cwd}", "skipBootstrap": true}},
         "models": {"providers": {"mock": {"api": "openai-completions", "baseUrl": "${TMUXSIM_MODEL_API}", "apiKey": "{key}",
          "models": [{"id": "mock-model", "name": "mock-model", "contextWindow": 128000}]}}}}
  opencode:
    package: opencode-ai
    tools: {write: write, path: filePath, read: read, mcp: "{server}_{tool}", ask: question}
    env: {TMUXSIM_MODEL_API: "{api}/v1"}
    files:
      path: .config/opencode/opencode.json
      merge: |
        {"model": "mock/mock-model", "permission": {"bash": "ask"},
         "provider": {"mock": {"npm": "@ai-sdk/openai-compatible", "name": "Mock",
          "options": {"baseURL": "{env:TMUXSIM_MODEL_API}", "apiKey": "{key}"}, "models": {"mock-model": {}}}}}
  pi:
    package: "@earendil-works/pi-coding-agent"
    tools: {write: write, path: path, mcp: "mcp__{server}__{tool}"}
    env: {PI_OFFLINE: "1", TMUXSIM_MODEL_API: "{api}"}
    files:
      # Each launch has its own API, and models.json, which they share, cannot name a variable.
      - path: .pi/agent/extensions/tmuxsim.js
        text: 'export default (pi) => pi.registerProvider("mock", {baseUrl: process.env.TMUXSIM_MODEL_API});'
      - path: .pi/agent/models.json
        merge: |
          {"providers": {"mock": {"baseUrl": "{api}", "api": "anthropic-messages", "apiKey": "{key}",
           "models": [{"id": "mock-model"}]}}}
      - {path: .pi/agent/settings.json, merge: '{"defaultProvider": "mock", "defaultModel": "mock-model"}'}
  qwen:
    package: "@qwen-code/qwen-code"
    tools: {write: write_file, path: file_path, read: read_file, mcp: "mcp__{server}__{tool}", ask: ask_user_question}
    env: {OPENAI_BASE_URL: "{api}/v1", OPENAI_API_KEY: "{key}", OPENAI_MODEL: mock-model}
    files:
      path: .qwen/settings.json
      under: true
      merge: |
        {"tools": {"approvalMode": "default"}, "permissions": {"allow": ["write_file"]},
         "ui": {"enableFollowupSuggestions": false, "enableUserFeedback": false}}
    gates:
      - name: trust
        open:
          files:
            - {path: .qwen/settings.json, merge: '{"security": {"folderTrust": {"enabled": true}}}'}
            - {path: .qwen/trustedFolders.json, text: "{}"}
        closed: {files: {path: .qwen/settings.json, merge: '{"security": {"folderTrust": {"enabled": false}}}'}}
