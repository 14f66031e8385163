format: 1
name: codex
version: 0.177.3
protocol: codex
args:
  parser: clap
  global: [-c --config KEY=VALUE, --enable FEATURE, --disable FEATURE, -h --help]
  takes: "[PROMPT]"
  flags: [
    -V --version, -i --image FILE..., -m --model MODEL, --oss, --local-provider NAME, -p --profile NAME, -C --cd DIR, --add-dir DIR,
    -s --sandbox (read-only|workspace-write|danger-full-access), -a --ask-for-approval (on-request|never),
    --dangerously-bypass-approvals-and-sandbox, --dangerously-bypass-hook-trust, --search, --no-alt-screen, --no-daemon, --strict-config,
  ]
  hidden: --yolo --dangerously-bypass-approvals-and-sandbox
  hidden-lacks: [--not-so-yolo --approve-for-me, execpolicy, git-credential, responses-api-proxy, tcp-tunnel]
  lacks: [
    --approve-for-me, --worktree, --remote ADDRESS, --remote-auth-token-env NAME, --cloud, --env ID,
    agents, app-server, archive, completion, debug, delete, doctor, exec-server, features, logout, migrate-nfs-db, migrate-rollouts,
    plugin, queue, remote-control, review, sandbox, unarchive, update,
  ]
  conflicts: &policies [--ask-for-approval --dangerously-bypass-approvals-and-sandbox --approve-for-me, --sandbox --approve-for-me]
  repeats: [--config, --enable, --disable, --add-dir, --image, --env]
  files: [--cd, --output-schema]
  subcommands:
    exec:
      aliases: e
      takes: "[PROMPT]"
      flags: [
        -V --version, -i --image FILE..., -m --model MODEL, --oss, --local-provider NAME, -p --profile NAME, -C --cd DIR, --add-dir DIR,
        -s --sandbox (read-only|workspace-write|danger-full-access), --color (always|never|auto),
        --dangerously-bypass-approvals-and-sandbox, --dangerously-bypass-hook-trust, --strict-config, --thread-source SOURCE,
        --cyber-access-program (standard|daybreak_blue|daybreak_red), --skip-git-repo-check, --trust, --ephemeral,
        --ignore-user-config, --ignore-rules, --output-schema FILE, --json, -o --output-last-message FILE,
      ]
      hidden: &exec-aliases [--yolo --dangerously-bypass-approvals-and-sandbox, --experimental-json --json]
      hidden-lacks: --not-so-yolo --approve-for-me
      lacks: [--approve-for-me, --worktree, --remote ADDRESS, --remote-auth-token-env NAME, --cloud, --env ID, fork, review]
      conflicts: *policies
    exec resume:
      takes: "[ID] [PROMPT]"
      flags: [
        --last, --all, -i --image FILE, -m --model MODEL,
        --dangerously-bypass-approvals-and-sandbox, --dangerously-bypass-hook-trust, --strict-config, --thread-source SOURCE,
        --cyber-access-program (standard|daybreak_blue|daybreak_red), --skip-git-repo-check, --trust, --ephemeral,
        --ignore-user-config, --ignore-rules, --output-schema FILE, --json, -o --output-last-message FILE,
      ]
      hidden: *exec-aliases
      lacks: [--worktree, --remote ADDRESS, --remote-auth-token-env NAME, --cloud, --env ID]
    resume:
      takes: "[ID] [PROMPT]"
      flags: [--last, --all, --include-non-interactive]
      inherits: true
    fork:
      takes: "[ID] [PROMPT]"
      flags: [--last, --all]
      inherits: true
    login: {takes: none, lacks: [--with-api-key, --with-access-token, --device-auth], hidden-lacks: "--api-key [KEY]"}
    login status: {takes: none}
    mcp: {takes: COMMAND, lacks: [login, logout]}
    mcp add:
      takes: NAME [COMMAND...]
      flags: [--env PAIR, --url URL, --bearer-token-env-var NAME]
      lacks: [--oauth-client-id ID, --oauth-client-secret SECRET, --oauth-client-registration (auto|cimd|dcr), --oauth-resource NAME]
    mcp get: {takes: NAME, flags: --json}
    mcp list: {takes: none, flags: --json}
    mcp remove: {takes: NAME}
facts:
  home: [{value: "{$CODEX_HOME}"}, {value: "{$HOME}/.codex", when: $HOME}, {value: /nonexistent}]
  config: {value: "{home}/config.toml"}
  config-error: {file: "{config}", invalid: true}
  chdir: {value: "{--cd}"}
  one-shot: {when: command=exec|command=exec-resume}
  resuming: {when: command=resume|command=fork|command=exec-resume}
  argument-prompt: [{when: resuming !--last, value: "{arg2}"}, {when: "!resuming|--last !arg1=-", value: "{arg1}"}]
  yolo: {when: --dangerously-bypass-approvals-and-sandbox}
  unattended: {when: yolo|--ask-for-approval=never}
  latest: {file: "{home}/version.json", key: latest_version}
  outdated: {when: latest, value: "{latest}", matches: '^([1-9].*|0\.(?:17[89]|1[89]\d|[2-9]\d\d|177\.[4-9]).*)'}
  update-settled:
    - {when: argument-prompt}
    - {value: "{--config}", toml: true, key: check_for_update_on_startup, matches: "false"}
    - {file: "{config}", key: check_for_update_on_startup, matches: "false"}
    - {when: dismissed}
  dismissed-version: {file: "{home}/version.json", key: dismissed_version}
  dismissed: {value: "{dismissed-version}", has: "{latest}"}
  logged-out: {file: "{home}/auth.json", matches: '^\s*(\{\s*\})\s*$'}
  repository: {file: "{folder}/.git", up: root}
  main-repository: {file: "{folder}/.git", up: repository, matches: 'gitdir: (.*)/\.git/worktrees/'}
  trusted:
    - {value: "{--config}", toml: true, key: [projects, "{folder}", trust_level], up: repository}
    - {file: "{config}", key: [projects, "{folder}", trust_level], up: repository}
    - {when: main-repository, file: "{config}", key: [projects, "{main-repository}", trust_level]}
  has-hooks: [{file: "{home}/hooks.json", key: hooks}, {value: "{--config}", toml: true, key: hooks}]
  hooks-trusted:
    - {when: --dangerously-bypass-hook-trust}
    - {file: "{config}", key: [hooks, state]}
    - {value: "{--config}", toml: true, key: [hooks, state]}
  hooks-allowed: {when: hooks-trusted|gates-given}
  no-burst:
    - {value: "{--config}", toml: true, key: disable_paste_burst, matches: "true"}
    - {file: "{config}", key: disable_paste_burst, matches: "true"}
  resumed: [{when: resuming --last|!arg1, value: "{latest-session}"}, {when: resuming !--last, value: "{arg1}"}]
  bad-override: {value: "{--config}", matches: '^([^=\n]+)(?:\n|$)'}
  bad-pair: {when: command=mcp-add, value: "{--env}", matches: '^([^=\n]+)(?:\n|$)'}
  session: [{when: "!command=fork", value: "{resumed}"}, {value: "{uuid}"}]
  model: [{value: "{--model}"}, {file: "{config}", key: model}, {value: gpt-6.3-astra}]
styles: {rule: "244", bubble: 255 on 238}
terminal:
  alternate: "!--no-alt-screen !dialog=term-dumb"
  modes: [1004]
  mouse: [1000, 1002, 1003, 1006]
  title: "{if started}{if dialog=approval|dialog=mcp-approval|dialog=ask}[ {spin !|.} ] Action Required | {else}{if working}{spin ⠋|⠙|⠹|⠸|⠼|⠴|⠦|⠧|⠇|⠏} {end}{end}{if topic}{topic|first:48} | {end}{cwd|base}"
start: {for: 50ms, takes-input: true}
menu:
  row: "{if selected}<bold reverse>› {n}. {hang}{option}{fill}</>{else}  {n}. {hang}{option}"
  wrap: true
  up: k
  down: j
gates:
  - name: term-dumb
    when: $TERM=dumb
    screen: |
      WARNING: TERM is set to "dumb", and the interface may not work in such a terminal.
      Continue anyway? [y/N]: {cursor}
    keys:
      - {key: [y, Y], choose: "Yes"}
      - {key: [Enter, C-j, C-c], choose: "No", print: "\nERROR: Refusing to start the interactive TUI because TERM is set to \"dumb\".\n", exit: 1}
  - name: update
    when: outdated !update-settled
    deaf-for: 40ms
    screen: |2

        <bold>Update available</><dim> · {version} → {if latest}{latest}{else}9.9.9{end}</>
        <dim>Release notes: <underline>https://github.com/openai/codex/releases/latest</></>

      {>menu}

        <bold>enter</><dim> continue · </><bold>esc</><dim> skip</>
    options:
      - label: Update now
        show: Update now (runs `npm install -g @openai/codex`)
        do: update
        print: "\n\nUpdating Codex via `npm install -g @openai/codex`...\n\n🎉 Update ran successfully! Please restart Codex.\n"
        exit: 0
      - {label: Skip, keys: [Escape, C-c], set: {update-banner: "yes"}}
      - {label: Skip until next version, save: {file: "{home}/version.json", key: dismissed_version, text: "{latest|json}"}}
  - name: login
    when: logged-out
    menu:
      row: |
        {if selected}<dim 6>> {n}. </><6>{option}</>{else}  {n}. {option}
        {if selected}<dim 6>     {detail}</>{else}<dim>     {detail}</>
        {blank}
      wrap: true
      digits: confirm
    screen: |2
        Welcome to <bold>Codex</>, OpenAI's command-line coding agent

        Sign in with ChatGPT if your plan includes Codex,
        or give an API key and pay for what you use

      {>menu}
      <dim>  Press </><bold>enter</><dim> to continue</>
    options:
      - {label: Sign in with ChatGPT, detail: "Usage included with Plus, Pro, Business, and Enterprise plans"}
      - {label: Sign in with Device Code, detail: Sign in from another device with a one-time code}
      - {label: Sign in another way, detail: Use an OpenAI API key}
    keys: &quits {key: C-c, choose: C-c, exit: 0}
  - name: trust
    when: repository !trusted
    deaf-for: 40ms
    menu:
      row: "{if selected}<bold reverse>› {n}. {hang}{option}{fill}</>{else}  {n}. {hang}{option}"
      digits: select
      up: k
      down: j
    screen: |

      <bold>  Folder access</>
        <dim>{cwd}</>

        {>trust-text}  {blank}

      {>menu}

        <bold>enter</><dim> continue · </><bold>esc</><dim> back · </><bold>^c</><dim> quit</>
    options:
      - label: Trust and continue
        save: {file: "{config}", key: [projects, "{cwd}", trust_level], text: trusted}
      - {label: Back to Agent Command Center, keys: ["2", n, Escape], open: command-center}
    keys: *quits
  - name: hooks
    when: has-hooks !hooks-trusted
    screen: |2

        <bold>Hooks need review</>
        <yellow>1 hook is new or changed.</>
        <dim>A hook that you trust is not held by the sandbox.</>


      {>menu}

        <bold>enter</><dim> confirm · </><bold>esc</><dim> skip</>
    options:
      - {label: Review hooks, open: hooks-review}
      - label: Trust all and continue
        set: {hooks-allowed: "yes"}
        save: {file: "{config}", key: [hooks, state, reviewed], text: all}
      - label: Continue without trusting
        show: Continue without trusting (hooks won't run)
        keys: Escape
        set: {hooks-allowed: ""}
  - name: model-migration
    when: no
    screen: |2

        Meet GPT-6 Sol

        There is a newer model than the one in your settings. It gets more done within the same limits, and suits everyday work on code as well as harder tasks.

      {>menu}

        <bold>enter/esc</><dim> confirm · </><bold>^c</><dim> quit</>
    options:
      - {label: Try new model, keys: Escape}
      - {label: Use existing model}
    keys: *quits
dialogs:
  command-center:
    screen: "{if cols<120}{>center}{else}{>wide-center}"
    keys: *quits
  hooks-review:
    screen: |
      {>header}
      {gap}
        <bold>Hooks</>
        <dim>Hooks from your settings and plugins.</>

        <yellow>⚠ 1 hook needs review before it can run.</>

      {cut}  Event                 Installed   Active      Review      Description
      {cut}<bold reverse>› Stop                  1           0           1           At the end of a turn</>

        <bold>t</><dim> trust all · </><bold>enter</><dim> review · </><bold>esc</><dim> close</>
    keys:
      - {key: t, choose: Trust all, set: {hooks-allowed: "yes"}}
      - {key: Escape, choose: Escape}
  approval:
    state: approval
    screen: |
      {>header}
      {>transcript}
      <dim>    ▸ Running {tool}</>
      {gap}


        <bold>Would you like to run the following command?</>

        Environment: <bold>local</>

        Reason: <italic>Run this outside the sandbox?</>

        $ {hang}<#89b4fa>{tool|word}</> <#cdd6f4>{tool|rest}</>


      {>menu}

        <dim>Press </><bold>enter</><dim> to confirm or </><bold>esc</><dim> to cancel</>
    options:
      - {label: "Yes, proceed", show: "Yes, proceed (y)", keys: y, do: approve}
      - label: Yes, and don't ask again
        show: Yes, and don't ask again for commands that start with `{tool|line}` (<bold>p</>)
        keys: p
        do: [remember, approve]
      - label: No, and tell Codex what to do differently
        show: No, and tell Codex what to do differently (<bold>esc</>)
        keys: [n, Escape, C-c]
        do: decline
    keys:
      - {key: Paste, set: {answer: "yes"}, do: insert}
      - {key: Enter, when: answer, choose: "No, and tell Codex what to do differently", set: {answer: ""}, do: submit}
  mcp-approval:
    state: approval
    menu: &described
      row: "{if selected}<bold reverse>› {n}. {option}{pad}  </><reverse>{hang}{detail}</>{else}  {n}. {option}{pad}  <dim>{hang}{detail}</>"
      wrap: true
      digits: confirm
    screen: |
      {>header}
      {>transcript}
      <dim>    ▸ Calling {tool}</>
      {gap}

        <dim>Field 1/1</>
        Allow the {tool-server} MCP server to run tool "{tool-name}"?

        {tool-input|first:200}

        {>menu}
        <bold>enter</> to submit<dim> | </><bold>esc</> to cancel
    options:
      - {label: Allow, detail: Run the tool and continue, do: approve}
      - {label: Allow for this session, detail: Run the tool and remember this choice for this session, do: [remember, approve]}
      - {label: Always allow, detail: Run the tool and remember this choice for future tool calls, do: [remember, approve]}
      - {label: Cancel, detail: Cancel this tool call, keys: [Escape, C-c], do: decline}
  ask:
    state: question
    menu: *described
    screen: |
      {>header}
      {>transcript}
      {gap}

        <dim>Question 1/1 (1 unanswered)</>
        {tool}

        {>menu}

        <bold>tab</> to add notes<dim> | </><bold>enter</> to submit answer<dim> | </><bold>esc</> to interrupt
    options:
      - {label: None of the above, detail: "Optionally, add details in notes (tab)", typed: true, do: answer}
    keys: {key: [Escape, C-c], choose: Escape, do: decline}
input:
  placeholder: Ask Codex to do anything
  chip-style: "6"
  collapse: {over: 1000, as: "[Pasted Content {chars} chars]"}
  burst: {chars: 2, gap: 8ms, for: 120ms, per-char: 1ms}
overrides:
  - {key: Enter, when: burst no-burst, do: submit}
keys:
  - {key: "?", when: "!draft", do: drop}
  - {key: [Text], set: {typed: "yes"}, do: insert}
  - {key: [Paste], set: {typed: ""}, do: insert}
  - {key: Enter, when: typed, matches: '(^|\s)@\S+$', do: space}
  - {key: Enter, matches: '^!', say: "<dim>• </>You ran {text}\n{blank}", do: shell}
  - {key: Enter, matches: '^/(exit|quit)(\s|$)', do: command, print: &farewell "Disconnected. No turn is running.\nTo reconnect, run:\n  <cyan>codex resume {session}</>\n", exit: 0}
  - {key: Enter, matches: '^/(clear|new)(\s|$)', do: [command, forget, renew]}
  - {key: Enter, matches: '^/compact(\s|$)', do: [command, compact]}
  - {key: Enter, when: custom, do: submit}
  - {key: Enter, matches: '^/(diff|init|mcp|model|review|status)(\s|$)', do: command}
  - {key: Enter, matches: '^/[\w-]+(\s|$)', say: "<dim>• </>Unrecognized command '{text|word}'. Type \"/\" for a list of supported commands.\n{blank}", do: drop}
  - {key: Tab, do: queue}
  - {key: Escape, when: waiting, do: clear}
  - {key: [C-c, C-d], when: "!draft !busy", print: *farewell, exit: 0}
turn: {busy: steer, retries: [401, 500, 502, 503]}
at:
  launch:
    - {when: usage-error, print: "<bold red>error:</> {usage-error}\n", exit: 2}
    - {when: --version, print: "codex-cli {version}\n", exit: 0}
    - {when: --help, print: "{usage-text}", exit: 0}
    - {when: lacked|command=login, do: unsupported}
    - {when: bad-override, print: "Error parsing -c overrides: Invalid override (missing '='): {bad-override}\n", exit: 1}
    - {when: missing-file-flag=--cd, print: "Error: No such file or directory (os error 2)\n", exit: 1}
    - {when: missing-file, print: "Failed to read output schema file {missing-file}: No such file or directory (os error 2)\n", exit: 1}
    - {when: command=login-status logged-out, print: "Not logged in\n", exit: 1}
    - {when: command=login-status, print: "API key configured - sk-***\n", exit: 0}
    - {when: bad-pair, print: "error: invalid value '{bad-pair}' for '--env \\<KEY=VALUE>': environment entries must be in KEY=VALUE form\n", exit: 2}
    - {when: command=mcp-add !arg2 !--url, print: "error: the following required arguments were not provided:\n  \\<COMMAND|--url \\<URL>>\n", exit: 2}
    - {when: command=mcp-add arg2 --url, print: "error: the argument '--url \\<URL>' cannot be used with '[COMMAND]...'\n", exit: 2}
    - {when: command=mcp-add --env --url, print: "Error: command is required\n", exit: 1}
    - {when: one-shot !repository !--skip-git-repo-check !yolo, print: "Not inside a trusted directory and --skip-git-repo-check was not specified.\n", exit: 1}
    - {when: config-error, print: "Error: loading config.toml:\n{config}:{config-error}\n", exit: 1}
    - {when: command !one-shot !resuming, do: report}
    - {when: "!terminal !one-shot", print: "Error: stdin is not a terminal\n", exit: 1}
    - {when: resuming !one-shot !arg1 !--last, do: unsupported} # a picker
    - {when: one-shot resuming arg1 !--last !known-session, print: "Error: thread/resume: thread/resume failed: no rollout found for thread id {arg1}\n", exit: 1}
  start:
    - {when: resuming arg1 !--last !known-session, print: "ERROR: No saved session found with ID {arg1}. Run `codex resume` without an ID to choose from existing sessions.\n", exit: 1}
  ready:
    - {when: one-shot !text, print: "No prompt provided via stdin.\n", exit: 1}
screens:
  center: |2
      <bold>Agent command center</><dim>  Group: Project  g</>
      {cut}<bold underline> All 0 </> <dim> Needs you 0 </> <dim> Working 0 </> <dim> Ready 0 </> <dim> Inactive 0 </>
      <dim>{fill ─}</>  {blank}
      <dim>No tasks yet</>
    {gap}
      <bold>?</> help · <bold>↑/↓</> move · <bold>enter</> open · <bold>n</> new
  wide-center: |2
      <bold>Command Center</><dim>  by Project  g</>     <dim>│</>
      <bold underline> All 0 </> <dim> Needs you 0 </>          <dim>›  │</>   <75>>_ </><bold>OpenAI Codex</><dim> (v{version})</>
    {cut}  <dim>────────────────────────────────  │      {cwd}</>
      <dim>No tasks yet                      │</>
    {gap}                                    <dim>│</>
                                        <dim>│ {fill ─}</>
                                        <dim>│ ›</>
                                        <dim>│ {fill ─}</>
    {cut}                                    <dim>│   GPT-6.3-Astra default · {cwd}</>
      <bold>?</> help · <bold>↑/↓</> move · <bold>enter</> open …  <dim>│</>
  trust-text: >-
    Trust this folder? As far as your permission settings let it, Codex will open, change and run what is here.
    The folder's own settings may start code before any prompt is sent, so go on only if you know where it came from.
    The answer is remembered.
  starting: |2

      <75>>_ </><bold>OpenAI Codex</><dim> (v{version})</>
    {if resuming|draft}     <dim>{cwd}</>{else}     <dim>loading</>
    {if resuming}<dim>  Resuming session…</>
    {gap}
    {>box}
    {if waiting}  <bold>Waiting for startup</>  · <bold>esc</> cancel{else}  <bold>?</> for shortcuts
  main: |
    {>header}
    {>transcript}
    {gap}
    {>status}
    {if queued>0}<dim>• </>Queued follow-up inputs
    {>queue}
    {if queued>0}    <bold>shift+←</><dim> edit last queued message</>
    {if queued>0}
    {>survey}
    {>box}
      <223>GPT-6.3-Astra default</> · <151>{cwd}</>{if topic} · <217>{topic|first:60}</>
    {>footer}
    {>extra}
  header: |2

      <75>>_ </><bold>OpenAI Codex</><dim> (v{version})</>
    {cut}     <dim>{cwd}</>
    {if yolo}<dim>  permissions: </><bold magenta>YOLO mode</>
    {if update-banner}
    {if update-banner}  <bold cyan>✨ Update available!</> <bold>{version} -> {if latest}{latest}{else}9.9.9{end}</>
    {blank}
  status: |
    {if working !streaming}{spin •|◦} <dim>{if retrying}Reconnecting... {spin 1|2|3|4}/5{else}Working{end}</> <dim>({elapsed}s • </><bold>esc</><dim> to interrupt)</>
    {if working retrying}<dim>  └ {hang}Unexpected status {error}</>
    {if working !streaming}
  box: |
    <rule>{fill ─}</>
    <bold>›</> {hang}{input}
    <rule>{fill ─}</>
  footer: |
    {if draft busy}  <bold>tab</> to queue message
    {if !draft|!busy}{if !draft}  <bold>←</> for agents{if cols>62} · {if streaming working}<bold>esc</> to interrupt{else}<bold>?</> for shortcuts{end}{end}{end}{fill}⚠ <179>1 warning</> · <bold>f2</> to view {blank}
  prompt: |
    <bubble>{fill}</>
    <bubble><bold dim>› </>{hang}{text}{fill}</>
    <bubble>{fill}</>
    {blank}
  queued: <dim>  ↳ <italic>{hang}{text}</></>
  reply: |
    <dim>• </>{hang}{text}
    {blank}
  tool: |
    {if choice=automatic|choice=hook}<dim>• </><bold>Ran</> {hang}{text}{else}<green>✔ </>{hang}You <bold>approved</> codex to run <dim>{text}</><bold> this time</>
    {blank}
  called: |
    <dim>• </><bold>Called</> {hang}{text}
    {blank}
  wrote: |
    <dim>• </><bold>Added</> {hang}{text}
    {blank}
  output: |
    <dim>  └ {hang}{text}</>
    {blank}
  answered: |
    <dim>• </>{hang}{text}
    {blank}
  compacted: |
    <dim>• </>Context compacted
    {blank}
  done: |
    <dim>  Worked for {if elapsed<1}\<1{else}{elapsed}{end}s • {time}</>
    {blank}
  interrupted: |
    ■ Conversation interrupted - use /feedback if something went wrong
    {blank}
  error: |
    {if error=429}<1>■ exceeded retry limit, last status: 429 Too Many Requests</>
    {if !error=429}<1>■ {"type": "error", "error": {"type": "invalid_request_error", "message": "status {error}"}}</>
    {blank}
  limit: |
    <1>■ You’ve hit your usage limit. Try again later.</>
    {blank}
  result: "" # the protocol prints it
