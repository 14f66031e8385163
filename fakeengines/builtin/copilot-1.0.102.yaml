format: 1
name: copilot
version: 1.0.102
protocol: copilot
args:
  parser: clap
  takes: none
  flags: [
    -v --version, -h --help, -p --prompt TEXT, -i --interactive TEXT, "-r --resume [ID]", --continue, --session-id ID, -n --name NAME,
    --allow-all-tools, --allow-all, --yolo, "--allow-tool [TOOL...]", "--deny-tool [TOOL...]", --trust-folder, -C DIR, --add-dir DIR,
    --output-format (text|json), -s --silent, --stream (on|off), --additional-mcp-config JSON, --disable-mcp-server NAME,
    --model MODEL, --reasoning-effort (none|minimal|low|medium|high|xhigh|max), --context (default|long_context), --auto-tier TIER,
    --agent NAME, --max-ai-credits N, --max-autopilot-continues N, --attachment FILE, --no-custom-instructions, --enable-memory,
    "--available-tools [TOOL...]", "--excluded-tools [TOOL...]", --no-ask-user, --dynamic-retrieval SETTING,
    --allow-all-paths, --disallow-temp-dir, --allow-all-urls, "--allow-url [URL...]", "--deny-url [URL...]",
    --disable-builtin-mcps, --enable-all-github-mcp-tools, --add-github-mcp-toolset NAME, --add-github-mcp-tool NAME,
    --mcp-github-auth PAIR, --allow-all-mcp-server-instructions, --enable-mcp-server NAME,
    --log-dir DIR, --log-level (none|error|warning|info|debug|all|default), --disable-client-telemetry, --no-auto-update,
    --banner, --plain-diff, --no-color, "--mouse [VALUE]", --no-mouse, "--bash-env [VALUE]", --no-bash-env, --experimental,
    --no-experimental, --no-remote, --no-remote-export, --no-eager-powershell-resolution,
  ]
  hidden: [--config-dir DIR, --effort --reasoning-effort LEVEL]
  lacks: [
    --fleet, "--connect [ID]", --screen-reader, --extension-sdk-path DIR, "--share [FILE]", --share-gist, --plugin-dir DIR,
    "--secret-env-vars [NAME...]", --mode (interactive|plan|autopilot), --autopilot, --plan, --acp, --remote, --remote-export,
    --environment-host NAME, --environment-compute-id ID, --assisted-approval, --usage-output-file FILE,
    app, completion, config, help, init, instruction, login, lsp, memories, plugin, sandbox, sessions, skill, update, workflow,
  ]
  conflicts: [--continue --resume, --prompt --interactive, --plan --autopilot]
  numbers: [--max-autopilot-continues, --max-ai-credits]
  files: [-C, --add-dir]
  repeats: [
    --model, --add-dir, --attachment, --additional-mcp-config, --disable-mcp-server, --enable-mcp-server, --plugin-dir,
    --add-github-mcp-toolset, --add-github-mcp-tool, --mcp-github-auth, --dynamic-retrieval, --env, --header,
  ]
  subcommands:
    version: {takes: none}
    mcp: {takes: "[COMMAND]", lacks: [get, enable, disable], hidden-lacks: help}
    mcp add:
      takes: NAME [COMMAND...]
      flags: [--transport (stdio|http|sse), --env PAIR, --header HEADER, --tools LIST, --timeout MS]
      lacks: [--json, --show-secrets]
    mcp list: {takes: none, flags: --json}
    mcp remove: {takes: NAME}
facts:
  home: [{value: "{--config-dir}"}, {value: "{$COPILOT_HOME}"}, {value: "{$HOME}/.copilot", when: $HOME}, {value: /nonexistent}]
  chdir: {value: "{-C}"}
  argument-prompt: [{value: "{--prompt}"}, {value: "{--interactive}"}]
  one-shot: {when: --prompt|!terminal}
  unattended: {when: --allow-all-tools|--allow-all|--yolo|$COPILOT_ALLOW_ALL=true}
  trusted-folders: {file: "{home}/config.json", matches: '"trusted(?:F|_f)olders"\s*:\s*\[([^\]]*)\]'}
  trusted: [{when: --trust-folder|$COPILOT_ALLOW_ALL=true}, {value: "{trusted-folders}", has: "{folder|json}", up: root}]
  session-word: [{value: "{--resume}"}, {value: "{--session-id}"}]
  session-valid: {value: "{--session-id}", matches: '^[[:xdigit:]]{8}(?:-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}$'}
  resumed: [{value: "{found-session}"}, {when: --continue, value: "{latest-session}"}]
  session: [{value: "{resumed}"}, {value: "{--session-id}"}, {value: "{uuid}"}]
  model: [{value: "{--model}"}, {value: "{$COPILOT_MODEL}"}, {value: claude-sonnet-4.5}]
  branch: {file: "{folder}/.git/HEAD", up: repository, matches: 'refs/heads/(.*)'}
styles: {edge: bright-black, chosen: bright-white on blue}
terminal:
  alternate: yes
  modes: [1004]
  mouse: [1003, 1006]
  title: "{if topic}{topic|first:48} - {end}GitHub Copilot"
start: {for: 20ms}
menu:
  row: "{if selected}<chosen>❯ {hang}{n}. {option}{fill}</>{else}  {hang}{n}. {option}"
  wrap: true
gates:
  - name: trust
    when: "!trusted"
    screen: |
      {>tabs}
      {gap}
      <edge>╭{fill ─}╮</>
      <edge>│</> {>trust-text} <edge>│</>
      <edge>╰{fill ─}╯</>
    options:
      - {label: "Yes"}
      - label: Yes, and remember this folder for future sessions
        save: {file: "{home}/config.json", key: trustedFolders, text: "[{if trusted-folders}{trusted-folders}, {end}{cwd|json}]"}
      - {label: No (Esc), keys: [Escape, C-c], exit: 1}
dialogs:
  approval:
    state: approval
    screen: &framed |
      {>tabs}
      {>transcript}
      {gap}

      <edge>╭{fill ─}╮</>
      <edge>│</> {>approval-text} <edge>│</>
      <edge>╰{fill ─}╯</>
    options:
      - {label: "Yes", do: approve}
      - label: Yes, and don't ask again
        show: Yes, and don't ask again for `{tool|word}` in this repo ({cwd})
        do: [remember, approve]
      - &stop {label: "No, and tell Copilot what to do differently (Esc to stop)", typed: true, keys: [Escape, C-c], do: decline}
  mcp-approval:
    state: approval
    screen: *framed
    options:
      - {label: "Yes", do: approve}
      - label: Yes, and don't ask again
        show: Yes, and don't ask again for tool "{tool-name}" from "{tool-server}" in this repo ({cwd})
        do: [remember, approve]
      - *stop
input:
  tab: "    "
  paste-read: 31
  collapse: {over: 20000, over-lines: 10, as: "[Paste #{n} - {lines} lines]"}
keys:
  - {key: "!", when: "!shell !draft", set: {shell: "yes"}}
  - {key: "?", when: "!draft", do: drop}
  # An Enter in the middle of a short read takes effect after the rest of it.
  - {key: Enter, when: more, set: {late-enter: "yes"}}
  - {key: Enter, matches: '\\$', do: [backspace, newline]}
  - {key: Enter, when: shell draft, set: {shell: ""}, say: "{>tool}", do: shell}
  - {key: Enter, matches: '^\s*!', say: "{>tool}", do: shell}
  - {key: Enter, matches: '^/(exit|quit)(\s|$)', do: command, print: &farewell "{if turns>0}\n{if turns>0}Resume     copilot --resume={session}\n", exit: 0}
  - {key: Enter, matches: '^/(clear|new)(\s|$)', do: [command, forget, renew, restart-servers]}
  - {key: Enter, matches: '^/compact(\s|$)', do: [command, compact]}
  - {key: Enter, matches: '^/(context|help|model|session|usage)(\s|$)', do: command}
  - {key: Enter, matches: '^/[\w-]+(\s|$)', say: "\n <red>✗</> Unknown command: {text|word}", do: command}
  - {key: C-q, do: queue}
  - {key: Escape, when: shell, set: {shell: ""}}
  - {key: Escape, when: busy !armed=Escape, do: arm}
  - {key: Escape, when: busy !streaming !draft queued<1, do: recall}
  - {key: C-c, when: busy !draft, do: interrupt}
  - {key: C-c, when: armed=C-c, print: *farewell, exit: 0}
  - {key: C-c, do: [clear, arm]}
  - {key: C-d, when: "!draft", print: *farewell, exit: 0}
turn: {retries: [429, 500, 502, 503, 529]}
at:
  launch:
    - {when: usage-error, print: "error: {usage-error}\n", exit: 1}
    - {when: --version|command=version, print: "GitHub Copilot CLI {version}.\n", exit: 0}
    - {when: --help|command=mcp !lacked, print: "{usage-text}", exit: 0}
    - {when: lacked|--resume=yes, do: unsupported}
    - {when: command, do: report}
    - {when: missing-file, print: "error: option '{missing-file-flag}' is invalid. Directory does not exist or cannot be accessed: {missing-file}\n", exit: 1}
    - {when: settings-problem, print: "{settings-problem}\n", exit: 1}
    - {when: --session-id !resumed !session-valid, print: "Error: No session or task matched '{--session-id}'.\n", exit: 1}
    - {when: --resume !resumed, print: "Error: No session, task, or name matched '{--resume}'.\n", exit: 1}
  enter:
    - {after: 1ms, when: late-enter, set: {late-enter: ""}, do: submit}
screens:
  tabs: "{cut} <bold chosen>[Current]</>  Sessions  <dim> Issues </> <dim> Pull requests </>  Gists"
  starting: "{>tabs}"
  trust-text: |
    <bold>Confirm folder trust</>
    <edge>{fill ─}</>
    <edge>╭{fill ─}╮</>
    <edge>│</> {>trust-folder} <edge>│</>
    <edge>╰{fill ─}╯</>

    Copilot may read what is in this folder. If you let it, it will also change files and run commands, for as long as this session lasts.

    Do you trust the files in this folder?

    {>menu}

    {>menu-keys}
  trust-folder: "{cwd}"
  menu-keys: <bold>↑/↓</> to navigate · <bold>enter</> to select · <bold>esc</> to cancel
  approval-text: |
    <bold>{if dialog=mcp-approval}{tool-name}{else}Run a command{end}</>
    <edge>{fill ─}</>
    <edge>╭{fill ─}╮</>
    <edge>│</> {>request} <edge>│</>
    <edge>╰{fill ─}╯</>

    Do you want to {if dialog=mcp-approval}use this tool{else}run this command{end}?

    {>menu}

    {>menu-keys}
  request: "{if dialog=mcp-approval}{tool-input|first:200}{else}{tool}"
  header: |
    {>tabs}

    <blue>  ╭─╮╭─╮</>
    <blue>  ╰─╯╰─╯</>  Copilot v{version} uses AI.
    <magenta>  █ <bright-cyan>▘▝</> █</>  Check for mistakes.
    <magenta>   ▔▔▔▔ </>
  main: |
    {>header}
    {>transcript}
    {gap}
    {>survey}

    {if queued>0}Queued ({queued})
    {>queue}
    {cut} {cwd}{if branch} [⎇ {branch}]
    {>rule}
    {if shell}<yellow>! </>{else}❯ {end}{hang}{input}
    {>rule}
     {>footer}
    {>extra}
  rule: "{if shell}<yellow>{fill ─}</>{else}<dim>{fill ─}</>"
  footer: >-
    {if armed=C-c}<bold>ctrl+c</> again to exit{else}{if working}<blue>{spin ○|◎|◉|●}</> <blue>Working</>
    {if armed=Escape}<bold>esc</> again to{else}<bold>esc esc</>{end}
    {if draft|queued>0|streaming}interrupt{else}edit prompt{end}{if draft} · <bold>ctrl+q</> enqueue{end}{else}{if shell}<yellow>Shell · Manual Approval</>{else}{if !draft cols>79}<bold>←</>
    open sidebar · {end}Interactive{if cols>79} · {if unattended}Allow All{else}Manual Approval{end} ·
    {if draft}<bold>@</> files · <bold>#</> issues{else}<bold>/</> commands{end}{end}{end}{end}{end}{fill}{model} {blank}
  prompt: |2

     ❯ {hang}{text}
  queued: "{cut} └ {text}"
  reply: |2

     <blue>●</> {hang}{text}
  tool: |2

     <yellow>$</> <bold>Shell </>Run a command
       {hang}{text}
  called: |2

     <blue>●</> <bold>{text}</> (MCP)
  wrote: |2

     <blue>●</> <bold>Create</> {text}
  output: "   └ {hang}{text}"
  compacted: |2

     <blue>●</> Compacted the conversation
  interrupted: |2

     <blue>●</> Operation cancelled by user
  error: |2

    {if !error=401} <red>✗</> <bold>{hang}{error} the request failed</>
    {if error=401} <red>✗</> {hang}Authentication failed with provider (HTTP 401).
  limit: |2

     <red>✗</> <bold>{hang}429 You have exceeded your quota.</>
  result: "" # the protocol prints it
