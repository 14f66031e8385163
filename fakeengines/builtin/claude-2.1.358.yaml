format: 1
name: claude
version: 2.1.358
protocol: claude
args:
  parser: commander
  flags: [
    -p --print, -c --continue, "-r --resume [ID]", --fork-session, --session-id ID, -n --name NAME, "-w --worktree [NAME]",
    -v --version, -h --help, --dangerously-skip-permissions, --allow-dangerously-skip-permissions,
    "--permission-mode (acceptEdits|auto|bypassPermissions|manual|dontAsk|plan) (default)", --permission-prompts (host|none),
    --output-format (text|json|stream-json), --input-format (text|stream-json), --include-partial-messages, --replay-user-messages,
    --settings FILE, --setting-sources LIST, --mcp-config FILE..., --strict-mcp-config, --plugin-dir DIR, --add-dir DIR..., --bare,
    --allowedTools --allowed-tools TOOL..., --disallowedTools --disallowed-tools TOOL..., --no-session-persistence,
    --model MODEL, --fallback-model MODEL, --effort LEVEL, --agent NAME, --agents JSON, --tools TOOL..., --betas BETA...,
    --system-prompt TEXT, --append-system-prompt TEXT, --system-prompt-snapshot (on|off), --exclude-dynamic-system-prompt-sections,
    --max-budget-usd N, --autocompact TOKENS, --disable-slash-commands, --verbose, "-d --debug [FILTER]", --debug-file FILE,
    --ide, --chrome, --no-chrome, --brief, --allow-account-switch, --remote-control-session-name-prefix PREFIX,
    "--prompt-suggestions [(true|false|1|0|yes|no|on|off)]",
  ]
  hidden: [
    -V --version, --system-prompt-file FILE, --append-system-prompt-file FILE, --max-turns N, --max-thinking-tokens N,
    --thinking MODE, --teammate-mode (auto|tmux|iterm2|in-process), --agent-id ID, --agent-name NAME, --team-name NAME,
    --agent-color COLOR, --agent-type TYPE, --parent-session-id ID, --plan-mode-required,
    --advisor MODEL, --append-subagent-system-prompt TEXT, --append-subagent-system-prompt-file FILE, --plan-mode-instructions TEXT,
    --thinking-display STYLE, --task-budget N, --proactivity LEVEL, --correlation-id ID, --workload TAG, --enable-auto-mode,
  ]
  hidden-lacks: [
    --permission-prompt-tool TOOL, --init, --init-only, --maintenance, --channels NAME..., --dangerously-load-development-channels NAME...,
    --managed-settings JSON, --project-config-root DIR, --plugin-dir-no-mcp DIR, --messaging-socket-path FILE, --debug-to-stderr,
    --prefill TEXT, --prefill-b64 TEXT, --deep-link-origin, --deep-link-cwd-b64 DIR, --resume-session-at ID, --rewind-files ID,
    --sdk-url URL, --enable-auth-status, --session-mirror, --attach-serve ID, --client-data-url URL, --watch-artifact NAME,
    "--rc [NAME]", "--remote [TASK]", --pool ID, --ref REF, --on-branch BRANCH, --forward-home-settings VALUE,
  ]
  lacks: [
    --bg --background, --tmux, "--cloud [TASK]", --desktop, --environment ID, "--teleport [SESSION]", "--from-pr [PR]",
    "--remote-control [NAME]", --file SPEC..., --plugin-url URL, --json-schema SCHEMA, --include-hook-events,
    --forward-subagent-text, --restricted, --safe-mode, --ax-screen-reader,
    accept-program, agents, attach, auto-mode, doctor, gateway, import, install, logs, plugin plugins, purge, respawn, rm,
    setup-token, stop kill, ultrareview, update upgrade,
  ]
  numbers: [--max-turns, --max-budget-usd, --max-thinking-tokens]
  files: [--settings, --mcp-config, --system-prompt-file, --append-system-prompt-file]
  subcommands:
    auth: {takes: COMMAND, lacks: [login, logout, help]}
    auth status: {flags: [--json, --text]}
    mcp: {takes: COMMAND, lacks: [add-from-claude-desktop, login, logout, reset-project-choices, serve, help]}
    mcp add:
      takes: NAME COMMAND [ARG...]
      flags: [-s --scope SCOPE, -t --transport TYPE, -e --env PAIR..., -H --header HEADER...]
      lacks: [--callback-port PORT, --client-id ID, --client-secret, --web]
    mcp add-json: {takes: NAME JSON, flags: -s --scope SCOPE, lacks: --client-secret}
    mcp get: {takes: NAME}
    mcp list: {hidden: --json}
    mcp remove: {takes: NAME, flags: -s --scope SCOPE}
facts:
  home: [{value: "{$CLAUDE_CONFIG_DIR}"}, {value: "{$HOME}/.claude", when: $HOME}, {value: /nonexistent}]
  state: [{when: $CLAUDE_CONFIG_DIR, value: "{home}/.claude.json"}, {value: ~/.claude.json}]
  argument-prompt: {value: "{arg1}"}
  one-shot: {when: --print|!terminal}
  mode: [{value: "{chosen-mode}"}, {value: auto}]
  chosen-mode:
    - {when: --dangerously-skip-permissions, value: bypassPermissions}
    - {value: "{--permission-mode}"}
    - {value: "{--settings}", key: [permissions, defaultMode]}
    - {file: "{--settings}", key: [permissions, defaultMode]}
    - {file: .claude/settings.local.json, key: [permissions, defaultMode]}
    - {file: .claude/settings.json, key: [permissions, defaultMode]}
    - {value: "{user-mode}"}
  user-mode: {file: "{home}/settings.json", key: [permissions, defaultMode]}
  unattended: {when: mode=bypassPermissions}
  inline: {when: $CLAUDE_CODE_NO_FLICKER=0}
  onboarded: {file: "{state}", key: hasCompletedOnboarding}
  main-repository: {file: "{folder}/.git", up: repository, matches: 'gitdir: (.*)/\.git/worktrees/'}
  trusted:
    - {file: "{state}", key: [projects, "{folder}", hasTrustDialogAccepted], matches: "true", up: repository}
    - {when: main-repository, file: "{state}", key: [projects, "{main-repository}", hasTrustDialogAccepted], matches: "true"}
  mcp-server: {file: .mcp.json, key: mcpServers, matches: '^\{"([^"]+)"'}
  mcp-settled:
    - {when: --strict-mcp-config}
    - {file: .claude/settings.local.json, matches: 'enableAllProjectMcpServers|abledMcpjsonServers'}
    - {file: .claude/settings.json, key: enableAllProjectMcpServers, matches: "true"}
    - {file: "{home}/settings.json", key: enableAllProjectMcpServers, matches: "true"}
  outside-import: {file: CLAUDE.md, matches: '(?m)(?:^|\s)@((?:/|~/|\.\./)\S+)'}
  imports-settled: {file: "{state}", key: [projects, "{cwd}", hasClaudeMdExternalIncludesApproved]}
  key-answers: {file: "{state}", key: customApiKeyResponses}
  key-settled: {value: "{key-answers}", has: "{$ANTHROPIC_API_KEY|last:20}"}
  logged-out: {when: $ANTHROPIC_API_KEY, file: "{state}", key: [customApiKeyResponses, rejected], matches: '"'}
  bypass-accepted:
    - {value: "{--settings}", key: skipDangerousModePermissionPrompt, matches: "true"}
    - {file: "{--settings}", key: skipDangerousModePermissionPrompt, matches: "true"}
    - {file: "{home}/settings.json", key: skipDangerousModePermissionPrompt, matches: "true"}
    - {file: "{state}", key: bypassPermissionsModeAccepted, matches: "true"}
  auto-offered: {file: "{state}", key: hasSeenAutoDefaultNudge}
  settings-error: {file: "{home}/settings.json", invalid: true}
  worktree-name: [{when: --worktree=yes, value: "agent-{uuid|first:8}"}, {value: "{--worktree|flat}"}]
  bad-worktree: {value: "{--worktree}", matches: '(?:^|/)\.{0,2}(?:/|$)|[^\w./-]', when: --worktree}
  worktree-branch: {when: worktree-name main-worktree !bad-worktree !usage-error !lacked !--help !--version, value: "worktree-{worktree-name}"}
  chdir: {when: worktree-branch, value: "{main-worktree}/.claude/worktrees/{worktree-name}"}
  project-folder: {value: "{home}/projects/{cwd|project}"}
  session-word: {value: "{--resume}"}
  resumed: [{when: --continue, value: "{latest-session}"}, {value: "{found-session}"}, {value: "{--resume}"}]
  session: [{value: "{--session-id}"}, {when: "!--fork-session", value: "{resumed}"}, {value: "{uuid}"}]
  transcript: {value: "{project-folder}/{session}.jsonl"} # for the hooks of a file that extends this one
  session-valid: {value: "{--session-id}", matches: '^[[:xdigit:]]{8}(?:-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}$'}
  sources-valid: {value: "{--setting-sources}", matches: '^(?:\s*(?:user|project|local)\s*,?)*$'}
  settings-text: {value: "{--settings}", matches: '^\s*(\{.*\})\s*$'}
  bad-settings-text: {when: settings-text, value: "{settings-text}", invalid: true}
  agents-text: {value: "{--agents}", matches: '(?s)^\s*(\{.*)'}
  bad-agents: {when: agents-text, value: "{agents-text}", invalid: true}
  own-command: {value: "{arg1}", matches: '^/(?:clear|compact|context|cost|help|model|status|usage)(?:\s|$)'}
  streams: {when: one-shot --output-format=stream-json}
  model: [{value: "{--model}"}, {value: claude-opus-5-6}]
styles: {grey: "248", rule: "244", blue: "153", warn: "220", danger: "211", brand: "174", bright: "231", bubble: on 236}
terminal:
  alternate: started|dialog=auto-mode !inline
  cursor: false
  modes: [1004, 2031]
  mouse: [1000, 1002, 1003, 1006]
  title: "{if started|dialog=auto-mode}✳ {if topic}{topic|first:32}{else}Claude Code"
start: {pipe-wait: 3s}
menu:
  row: "{if selected}<blue>{cursor}❯</> <blue>{hang}{option}</>{else}  {hang}{option}"
  wrap: true
  digits: ignore
gates:
  - name: theme
    when: onboarded=false
    menu:
      row: "{if selected}<blue>{cursor}❯</>{else} {end} {if n=1}<114>✔</>{else} {end} {if selected}<blue>{option}</>{else}{option}"
      wrap: true
    screen: |
      {>welcome}
       Let's get started.

       <bold>Choose the text style that looks best with your terminal</>
       <grey>To change this later, run /theme</>

       {>menu}

       <239>{fill ╌}</> {blank}
       <dim> 1</>  <81>function</> <148>greet</>() {
       <174 on 52> 2 -<bright>  console.log("Hello, World!");{fill}</></> {blank}
       <114 on 22> 2 +<bright>  console.log("Hello, Claude!");{fill}</></> {blank}
       <dim> 3</>  }
       <239>{fill ╌}</> {blank}

       <grey>↑/↓ to navigate · enter to continue · ctrl+t to disable highlighting</>
    options:
      - {label: Auto (match terminal)}
      - {label: Dark mode}
      - {label: Light mode}
      - {label: Dark mode (colorblind-friendly)}
      - {label: Light mode (colorblind-friendly)}
      - {label: Dark mode (ANSI colors only)}
      - {label: Light mode (ANSI colors only)}
    keys: &interrupts
      - {key: C-c, when: armed=C-c, exit: 1}
      - {key: C-c, do: arm}
  - name: security-notes
    when: onboarded=false
    screen: |
      {>welcome}
       <bold>Security notes:</>

       <grey>1.</> {hang}Claude can make mistakes.
          <grey>What it does is up to you to check, and that goes most of all for the code that it runs.</>

       <grey>2.</> {hang}Text in a project can steer it, so keep to code that you trust
          <grey>Learn more: https://code.claude.com/docs/en/security</>

       <blue>Press <bold>Enter</> to continue</>
      {cursor}
    options:
      - {label: Continue, save: {file: "{state}", key: hasCompletedOnboarding, text: "true"}}
    keys: *interrupts
  - name: trust
    when: "!trusted"
    deaf-for: 150ms
    screen: |

      <warn>{fill ─}</>
       <bold warn>Trust this folder?</>

       <bold>{cwd}</>

       What is kept here may run code unasked.
       <grey>Learn more{if cols>56}: https://code.claude.com/docs/en/permissions{end}</>

       {>menu}

       <grey>enter to confirm · esc to cancel</>
    options:
      - {label: "No, exit", exit: 1}
      - label: Yes, I trust this folder
        save: {file: "{state}", key: [projects, "{cwd}", hasTrustDialogAccepted], text: "true"}
    keys: &cancels
      - {key: Text, do: [drop, reselect]}
      - {key: Escape, choose: Escape, exit: 0}
      - {key: C-c, when: armed=C-c, exit: 1}
      - {key: C-c, do: arm}
  - name: mcp
    when: mcp-server !mcp-settled
    screen: |

      <warn>{fill ─}</>
        <bold warn>New MCP server found in this project: {if mcp-server}{mcp-server}{else}demo{end}</>

        An MCP server can run code and reach this machine's resources. Each of its tool calls will still need your approval.

        {>menu}

        <grey>enter to confirm · esc to reject</>
    options:
      - label: Use this MCP server
        save: {file: .claude/settings.local.json, key: enabledMcpjsonServers, text: "[{mcp-server|json}]"}
      - label: Use this and all future MCP servers in this project
        save: {file: .claude/settings.local.json, key: enableAllProjectMcpServers, text: "true"}
      - label: Continue without using this MCP server
        selected: yes
        keys: Escape
        save: {file: .claude/settings.local.json, key: disabledMcpjsonServers, text: "[{mcp-server|json}]"}
    keys: *interrupts
  - name: imports
    when: outside-import !imports-settled
    screen: |

      <warn>{fill ─}</>
        <bold warn>Allow external CLAUDE.md file imports?</>

        The instructions of this project draw on files that lie outside its folder. Say no if the repository is somebody else's.

        <grey>External imports:</>
          <grey>{outside-import}</>

        <grey>Important: a file that you do not trust can put this machine at risk. There is more at https://code.claude.com/docs/en/security</>

        {>menu}

        <grey>enter to confirm · esc to disable</>
    options:
      - label: No, disable external imports
        keys: Escape
        save: {file: "{state}", key: [projects, "{cwd}", hasClaudeMdExternalIncludesApproved], text: "false"}
      - label: Yes, allow external imports
        save: {file: "{state}", key: [projects, "{cwd}", hasClaudeMdExternalIncludesApproved], text: "true"}
    keys: *interrupts
  - name: apikey
    when: $ANTHROPIC_API_KEY key-answers !key-settled
    screen: |

      <warn>{fill ─}</>
        <bold warn>Detected a custom API key in your environment</>

        <bold>ANTHROPIC_API_KEY</>: sk-ant-...00000000000000000000

        Do you want to use this API key?

        {>menu}

        <grey>enter to confirm · esc to cancel</>
    options:
      - label: "Yes"
        save: {file: "{state}", key: customApiKeyResponses, text: '{"approved": [{$ANTHROPIC_API_KEY|last:20|json}]}'}
      - label: No (recommended)
        show: No (<bold>recommended</>)
        selected: yes
        keys: Escape
        set: {logged-out: "yes"}
    keys: *interrupts
  - name: bypass
    when: unattended !bypass-accepted
    screen: |

      <danger>{fill ─}</>
        <bold danger>WARNING: Claude Code running in Bypass Permissions mode</>  {blank}

        In this mode every command is run straight away, harmful or not, and nobody is asked whether it should be.
        Keep it for a container or a virtual machine that is cut off from most of the network and that you can rebuild.

        If you go on, whatever is done while the mode is switched on is done on your own account and at your own risk.

        https://code.claude.com/docs/en/security

        {>menu}

        <grey>enter to confirm · esc to cancel</>
      {blank}
    options:
      - {label: "No, exit", exit: 1}
      - label: Yes, I accept
        save: {file: "{home}/settings.json", key: skipDangerousModePermissionPrompt, text: "true"}
    keys: *cancels
  - name: auto-mode
    when: user-mode=default !unattended auto-offered=false
    screen: |
      {>top}
      {gap}
      <blue>{fill ─}</>
        <bold blue>Make auto mode your default permission mode?</>

        In auto mode a model looks at each tool call before it is made, and lets through the ones that seem harmless, so that you are asked far less often than you are now.

        {>menu}

        <grey>enter to confirm · esc to decline</>
    options:
      - label: Yes, set auto mode as my default permission mode
        set: {mode: auto, chosen-mode: auto}
        save: &offered {file: "{state}", key: hasSeenAutoDefaultNudge, text: "true"}
      - {label: "No, keep manual mode", keys: Escape, save: *offered}
    keys: {key: Text, choose: Typing, do: insert}
  - name: bad-settings
    when: settings-error
    menu: &numbered
      row: "{if selected}<blue>{cursor}❯</> <grey>{n}. </><blue>{hang}{option}</>{else}  <grey>{n}. </>{hang}{option}"
      wrap: true
      digits: confirm
    screen: |

      <warn>{fill ─}</>
        <bold warn>Settings Error</>

        {home}/settings.json
        <grey>└ Invalid or malformed JSON</>

        <grey>One mistake in a file is enough for all of that file to be left out.</>

        {>menu}

        <grey>enter to confirm · esc to cancel</>
    options:
      - {label: Fix with Claude}
      - {label: Exit and fix manually, exit: 1}
      - {label: Continue without these settings}
    keys: *cancels
dialogs:
  approval:
    state: approval
    deaf-for: 150ms
    # A draft keeps the keys, so no option is selected.
    menu:
      row: "{if selected !draft|!busy}<blue>{cursor}❯</> <grey>{n}. </><blue>{hang}{option}</>{else}  <grey>{n}. </>{hang}{option}"
      wrap: true
      digits: confirm
    screen: |
      {>top}

      <grey>●</> Running a command
      <grey>  ⎿  $ {hang}{tool}</>
      {>queue}

      <blue>{fill ─}</>
       <bold blue>Bash command</>
       <grey>Run a command</>
      <239>{fill ╌}</>
       {tool}
      <239>{fill ╌}</>
       Do you want to proceed?
       {>menu}

      {if !draft|!busy} <grey>tab to amend · esc to cancel</>
      {if draft busy}  <grey>Send or clear your message to answer · ctrl+s to stash</>
      {if draft busy}
      {if draft busy}<rule>{fill ─}</>
      {if draft busy}{>box}
      {if draft busy}<rule>{fill ─}</>
      {if draft busy}  {>mode}
    options:
      - {label: "Yes", do: approve}
      - label: Yes, and always allow access
        show: Yes, and always allow access to <bold>{cwd}</> from this project
        do: [remember, approve]
      - label: Yes, and switch to auto mode
        show: Yes, and switch to auto mode<grey> · auto mode handles these prompts for you</>
        set: {mode: auto, chosen-mode: auto}
        do: approve
      - {label: "No", keys: [Escape, C-c], do: decline}
    keys:
      - {key: Paste, do: insert}
      - {key: Text, when: draft busy, do: insert}
      - {key: C-u, when: draft busy, do: clear-line}
      - {key: Enter, when: draft busy, do: submit}
  mcp-approval:
    state: approval
    deaf-for: 150ms
    menu: *numbered
    screen: |
      {>top}
      {>queue}

      <blue>{fill ─}</>
       <bold blue>Tool use</>
       {tool-server} — {tool-name} Tool: <grey>(MCP)</>
      <239>{fill ╌}</>
       {tool-input|first:200}
      <239>{fill ╌}</>
       Do you want to proceed?
       {>menu}

       <grey>tab to amend · esc to cancel</>
    options:
      - {label: "Yes", do: approve}
      - label: Yes, and don't ask again
        show: Yes, and don't ask again for <bold>{tool-server} — {tool-name}</> commands in <bold>{cwd}</>
        do: [remember, approve]
      - {label: "No", keys: [Escape, C-c], do: decline}
  ask:
    state: question
    menu:
      row: |
        {if selected}<blue>{cursor}❯</>{else} {end} <grey>{n}.</> {hang}{if takes-text}<grey>{option}</>{else}{if selected}<blue>{option}</>{else}{option}
        {if !takes-text}     <grey>{hang}{option}</>
      wrap: true
      digits: confirm
    screen: |
      {>top}
      {>queue}

      {fill ─}
        <bold>Ask</><grey> · </>Question

        {tool}
        {>menu}

        <grey>↑/↓ to navigate · {if typing}enter to submit · ctrl+g to edit in Vim{else}enter to select{end} · esc to cancel</>
    options:
      - {label: Type something else, typed: true, do: answer}
    keys: {key: [Escape, C-c], choose: Escape, do: decline}
  login:
    menu: *numbered
    screen: |
      {>top}
      {gap}
      {fill ▔}
        <bold>Login</>

        <bold>Sign in with a Claude subscription, or with a Console account that pays for what it uses.</>

        Select login method:

        {>menu}

        <grey>esc to cancel</>
    options:
      - {label: Claude account with subscription, show: "Claude account with subscription · <grey>Individual, Team, or Enterprise</>", set: {logged-out: ""}}
      - {label: Anthropic Console account, show: Anthropic Console account · <grey>API usage billing</>, set: {logged-out: ""}}
      - {label: 3rd-party platform, show: "3rd-party platform · <grey>Bedrock, Microsoft Foundry, Google Vertex AI</>"}
    keys: {key: Escape, choose: Escape}
  limit:
    state: blocked
    menu: *numbered
    screen: |
      {>top}

      <blue>{fill ─}</>
       <bold blue>What do you want to do?</>

       {>menu}

       <grey>enter to confirm · esc to cancel</>
    options:
      - {label: Stop and wait for limit to reset, keys: Escape}
      - {label: Upgrade your plan}
  worktree:
    menu: *numbered
    screen: |
      {>top}
      {gap}
      <blue>{fill ▔}</>
        <bold blue>Exiting worktree session</>
        <grey>{if worktree-changes}You have {worktree-changes}. Removing the worktree loses that.{else}This session has a name. To resume it, keep the worktree.{end}</>

        {>menu}

        <grey>enter to confirm · esc to cancel</>
    options:
      - label: Keep worktree
        show: Keep worktree    <grey>Stays at {cwd}</>
        do: keep-worktree
        print: &farewell "{if turns>0}\n{if turns>0}Resume this session with:\n{if turns>0}claude --resume {session}\n"
        exit: 0
      - {label: Remove worktree, do: remove-worktree, print: "{if turns>0}\n{if turns>0}Resume this session with:\n{if turns>0}claude --resume {session}\nWorktree removed.\n", exit: 0}
    keys: {key: Escape, choose: Escape}
input:
  placeholder: "{if queued>0}Press up to edit queued messages{else}{if logged-out refusal}Once fixed, send a message"
  caret-style: reverse
  tab: "    "
  trim: end
  normalize: true
  collapse: {over: 800, over-lines: 3, untrimmed: true, as: "[Pasted text #{n}{if breaks>0} +{breaks} lines{end}]"}
  scrolls: 5
  paste-read: 63
  burst: {chars: 100000, gap: 50ms, for: 400ms}
keys:
  - {key: Enter, matches: '\\$', do: [backspace, newline]}
  - {key: Enter, matches: '^!', say: "\n<211 bubble>! {hang}{text}</>", do: shell}
  - {key: Enter, when: worktree-branch, matches: '^\s*/(exit|quit)(\s|$)', do: [command, inspect-worktree]}
  - {key: Enter, matches: '^\s*/(exit|quit)(\s|$)', do: command, print: *farewell, exit: 0}
  - {key: Enter, matches: '^\s*/login(\s|$)', do: command, open: login}
  - {key: Enter, matches: '^\s*/(clear|new)(\s|$)', do: [command, forget, renew]}
  - {key: Enter, matches: '^\s*/compact(\s|$)', say: "{>prompt}", do: [command, compact]}
  - {key: Enter, when: custom, do: submit}
  - {key: Enter, matches: '^(/[\w:-]+|\s+/(context|cost|help|model|status))(\s|$)', say: "{>prompt}\n<grey>  ⎿ \u00a0(no content)</>", do: command}
  - key: Escape
    when: blocked outcome=limit !waived
    set: {waived: "yes"}
    say: "\n<grey>∷</> <italic grey>{hang}Automatic continue cancelled · /rate-limit-options to wait again</>"
  - {key: Escape, when: busy !streaming !retrying !draft, do: recall}
  - {key: Escape, when: "!busy draft armed=Escape", do: clear}
  - {key: Escape, when: "!busy draft", do: arm}
  - {key: C-z, do: suspend}
  - {key: C-c, when: busy, do: interrupt}
  - {key: C-c, when: armed=C-c worktree-branch, do: inspect-worktree}
  - {key: C-c, when: armed=C-c, print: *farewell, exit: 0}
  - {key: C-c, do: [clear, arm]}
  - {key: C-d, when: armed=C-d worktree-branch, do: inspect-worktree}
  - {key: C-d, when: armed=C-d, print: *farewell, exit: 0}
  - {key: C-d, when: "!draft", do: arm}
turn: {retries: [401, 429, 500, 502, 503, 529]}
at:
  launch:
    - {when: --version, print: "{version} (Claude Code)\n", exit: 0}
    - {when: --help, print: "{usage-text}", exit: 0}
    - {when: usage-error, print: "error: {usage-error}\n", exit: 1}
    - {when: --tmux !--worktree, print: "Error: --tmux requires --worktree\n", exit: 1}
    - {when: --include-partial-messages !streams, print: "Error: --include-partial-messages requires --print and --output-format=stream-json.\n", exit: 1}
    - when: --replay-user-messages !--input-format=stream-json
      print: "Error: --replay-user-messages requires both --input-format=stream-json and --output-format=stream-json.\n"
      exit: 1
    - {when: lacked|--input-format=stream-json, do: unsupported}
    - {when: command=mcp-list|command=mcp-get, do: check-servers}
    - {when: command=auth-status --text, print: "{if logged-out}Not logged in{else}API key: ANTHROPIC_API_KEY{end}\n", exit: 0}
    - {when: command=auth-status logged-out, print: "{\"loggedIn\": false, \"authMethod\": \"none\"}\n", exit: 1}
    - {when: command=auth-status, print: "{\"loggedIn\": true, \"authMethod\": \"api_key\", \"apiProvider\": \"firstParty\"}\n", exit: 0}
    - {when: command, do: report}
    - {when: bad-worktree, print: "Error creating worktree: Invalid worktree name {--worktree|json}\n", exit: 1}
    - {when: --worktree !main-worktree, print: "Error: Can only use --worktree in a git repository, but {cwd} is not a git repository.\n", exit: 1}
    - {when: --setting-sources !sources-valid, print: "Error processing --setting-sources: Valid options are: user, project, local\n", exit: 1}
    - {when: bad-settings-text, print: "Error: Invalid JSON provided to --settings\n", exit: 1}
    - {when: bad-agents, print: "Error: Invalid --agents configuration:\ninvalid JSON: {bad-agents}\n", exit: 1}
    - {when: --mcp-config settings-problem, print: "Error: Invalid MCP configuration:\n{settings-problem}\n", exit: 1}
    - {when: missing-file-flag=--settings, print: "Error: Settings file not found: {missing-file}\n", exit: 1}
    - {when: missing-file-flag=--system-prompt-file, print: "Error: System prompt file not found: {missing-file}\n", exit: 1}
    - {when: missing-file, print: "Error: Append system prompt file not found: {missing-file}\n", exit: 1}
    - {when: --session-id --resume|--continue !--fork-session, print: "Error: --session-id with --continue or --resume also needs --fork-session.\n", exit: 1}
    - {when: --session-id !session-valid, print: "Error: Invalid session ID. Must be a valid UUID.\n", exit: 1}
    - {when: --session-id taken-session, print: "Error: Session ID {session} is already in use.\n", exit: 1}
    - {when: streams !--verbose, print: "Error: When using --print, --output-format=stream-json requires --verbose\n", exit: 1}
    - {when: unattended root !$IS_SANDBOX, print: "<red>--dangerously-skip-permissions cannot be used with root/sudo privileges for security reasons</>\n", exit: 1}
    - {when: --continue !resumed !one-shot, print: "<danger>No conversation found to continue</>\n", exit: 1}
    - {when: --resume=yes one-shot, print: "Error: --resume requires a valid session ID or session title when used with --print.\n", exit: 1}
    - {when: --resume=yes, do: unsupported} # a picker
    - {when: --resume !known-session, print: "<danger>No conversation found with session ID: {resumed}</>\n", exit: 1}
    - {when: one-shot own-command, do: unsupported}
  ready:
    - {when: one-shot !prompt --continue !version=2.0.76, print: "Error: No deferred tool marker found in the resumed session. Provide a prompt to continue the conversation.\n", exit: 1}
    - {when: one-shot !prompt, print: "Error: Input must be provided either through stdin or as a prompt argument when using --print\n", exit: 1}
  submit:
    - {when: logged-out, set: {refusal: Not logged in · Please run /login}, do: block}
    - set: {waived: ""}
  refused:
    - {when: refuser !one-shot !draft, do: restore}
  inspected:
    - {when: worktree-changes|--name !dialog, open: worktree}
    - {when: "!worktree-changes !--name", do: remove-worktree, print: "{if turns>0}\n{if turns>0}Resume this session with:\n{if turns>0}claude --resume {session}\nWorktree removed (no changes)\n", exit: 0}
  signal:
    - {when: signal=INT, exit: 0}
    - {when: signal=HUP, exit: 129}
    - {when: signal=TERM, exit: 143}
screens:
  welcome: |
    <brand>Welcome to Claude Code</> <grey>v{version}</>
    {blank}
  main: |
    {>top}
    {>queue}
    {gap}
    {>status}
    {>survey}
    {fill}{if !inline turns<1|working queued<1}<grey>◐ medium · /effort</>  {end}
    <rule>{if hidden>0}─── <grey>↑ {hidden} more</> {end}{fill ─}</>
    {>box}
    <rule>{fill ─}</>
    {if blocked outcome=limit !waived}{cut}  <bright>⚠ Usage limit reached · limit resets 12:05pm</>
    {if blocked outcome=limit !waived}{cut}    <bright>Continuing automatically at 12:05pm · esc to cancel</>
    {>footer}  {blank}
    {if subagents>0}
    {if subagents>0}  <bold>● main</>
    {if subagents>0}{cut}  <grey>◯ general-purpose  Background work{fill}{elapsed}s</>  {blank}
    {>extra}
  box: "{>typed}   {blank}"
  typed: "{if busy}<grey>❯ </>{else}❯ {end}{hang}{input}"
  top: |
    {if !inline}
    {cut}<brand> ▐<on 16>▛███▛█</></>   <bold>Claude Code</> <grey>v{version}</>
    {cut}<brand>▝▜<on 16>█████</>█▀</>  <grey>Opus 5.6 · API Usage Billing</>
    {cut}<brand> ▝▝   ▝▝ </>  <grey>{cwd}</>

    {>transcript}
  status: |
    {if working !streaming}
    {if working !streaming !retrying}<brand>{spin ✢|✳|✶|✻|✽|·}</> <brand>{if compacting}Compacting conversation{else}{pick Musing|Bunning|Zesting|Generating}{end}… </>
    {if working retrying}<danger>✻ {hang}{error} API error</><grey> · retrying in 1s · attempt {spin 1|2|3}/10</>
  footer: |
    {if armed=C-c|armed=C-d}  <grey>ctrl+{if armed=C-c}c{else}d{end} again to exit</>
    {if !armed=C-c !armed=C-d chip}  <grey>paste again to expand</>
    {if !armed=C-c !armed=C-d !chip}  {>mode}
  mode: |
    {if mode=bypassPermissions}{cut}<danger>⏵⏵ bypass permissions on</><grey> (shift+tab to cycle){if working !draft} · esc to interrupt{end}{if !draft turns<2} · ← for agents{end}</>
    {if mode=auto}{cut}<warn>⏵⏵ auto mode on</><grey> (shift+tab to cycle){if working !draft} · esc to interrupt{end}{if !draft turns<2} · ← for agents{end}</>
    {if !mode=auto !mode=bypassPermissions}{cut}<grey>⏸ manual mode on{if !draft}{if working} · esc to interrupt{else} · ? for shortcuts{end}{if turns<2 !blocked} · ← for agents{end}{end}</>
  prompt: |

    <bubble><grey>❯ </><bright>{hang}{text}</>{fill}</>
  queued: |

    <grey bubble>❯ {hang}{text}{fill}</>
    <grey>  ⎿  Queued · ctrl+x ctrl+s to send now</>
  reply: |

    <bright>●</> {hang}{text}
  tool: |2

      <grey>Ran <bold>1</> shell command</>
  called: |2

      <grey>Called {text}</>
  wrote: |

    <114>●</> <bold>Write</>({text})
  output: "<grey>  ⎿  </>{hang}{text}"
  answered: |

    <bright>●</> Answered Claude's questions:
    <grey>  ⎿  · {hang}{text}</>
  delegated: |

    <114>●</> <bold>Agent</>({text})
    <grey>  ⎿  Backgrounded agent (↓ to manage · ctrl+o to expand)</>
  pending: |

    <grey>✻ Waiting for 1 background agent to finish</>
  reported: |

    <114>●</> Agent "{text}" finished
  compacted: "<grey>  ⎿  Compacted (ctrl+o to see full summary)</>"
  suspended: "Claude Code is suspended. Run `fg` to bring it back · ctrl+_ to undo typing\n"
  done: |

    <grey>✻</> <grey>{pick Cogitated|Worked|Cooked|Churned} for {elapsed}s · done {time12}</>
  interrupted: |

    <italic grey>∷ Interrupted · What should Claude do instead?</>
  refused: |
    {if !refuser}{>prompt}
    {if !refuser}<grey>  ⎿  </><danger>{hang}{refusal}</>
    {if refuser}
    {if refuser}<warn>∷ UserPromptSubmit operation blocked by hook:</>
    {if refuser}  <warn>{hang}[{refuser}]: {refusal}</>
    {if refuser}
    {if refuser}  <warn>{hang}Original prompt: {text}</>
  error: |

    <danger>∷</> <italic danger>{hang}API Error: {error} invalid_request_error</>
  limit: |
    <grey>  ⎿  </><danger>{hang}You've hit your 5-hour limit · resets 12:05pm (UTC)</>

    <grey>∷</> <italic grey>{hang}Usage limit reached · set to continue automatically at 12:05pm</>
  result: "" # the protocol prints it
