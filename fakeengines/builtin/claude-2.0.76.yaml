format: 1
extends: claude@2.1.358
version: 2.0.76
protocol: claude-2.0
args:
  flags: [
    -p --print, -c --continue, "-r --resume [ID]", --fork-session, --session-id ID, -v --version, -h --help,
    --dangerously-skip-permissions, --allow-dangerously-skip-permissions,
    --permission-mode (acceptEdits|bypassPermissions|default|delegate|dontAsk|plan),
    --output-format (text|json|stream-json), --input-format (text|stream-json), --include-partial-messages, --replay-user-messages,
    --settings FILE, --setting-sources LIST, --mcp-config FILE..., --strict-mcp-config, --plugin-dir DIR..., --add-dir DIR...,
    --allowedTools --allowed-tools TOOL..., --disallowedTools --disallowed-tools TOOL..., --no-session-persistence,
    --model MODEL, --fallback-model MODEL, --agent NAME, --agents JSON, --tools TOOL..., --betas BETA...,
    --system-prompt TEXT, --append-system-prompt TEXT, --max-budget-usd N, --disable-slash-commands,
    --verbose, "-d --debug [FILTER]", --mcp-debug, --ide, --chrome, --no-chrome,
  ]
  numbers: --max-budget-usd
  hidden: [-V --version, --system-prompt-file FILE, --append-system-prompt-file FILE, --max-turns N, --max-thinking-tokens N]
  hidden-lacks: [--permission-prompt-tool TOOL, --sdk-url URL, --resume-session-at ID]
  lacks: [--json-schema SCHEMA, doctor, install, plugin, setup-token, update]
  subcommands:
    mcp: {takes: COMMAND, lacks: [add-from-claude-desktop, reset-project-choices, serve, help]}
    mcp add: {takes: "NAME COMMAND [ARG...]", flags: [-s --scope SCOPE, -t --transport TYPE, -e --env PAIR..., -H --header HEADER...]}
    mcp add-json: {takes: NAME JSON, flags: -s --scope SCOPE}
    mcp get: {takes: NAME}
    mcp list: {}
    mcp remove: {takes: NAME, flags: -s --scope SCOPE}
facts:
  inline: {when: yes}
  project-folder: {value: "{home}/projects/{cwd|slug}"}
  mode: [{value: "{chosen-mode}"}, {value: default}]
styles: {grey: "246", rule: dim 244, bubble: on 237}
terminal:
  title: "{if topic}✳ {topic|first:32}"
menu:
  row: "{if selected}<blue>❯</> <grey>{n}. </><blue>{hang}{option}</>{else}  <grey>{n}. </>{hang}{option}"
  digits: confirm
gates:
  - name: trust
    when: "!trusted !bypass-accepted"
    screen: |

      <warn>{fill ─}</>
       <bold warn>Do you trust the files in this folder?</>

       <bold>{cwd}</>

       Whatever this directory holds may be read, changed or run. That is a risk, so go on only if you know where the files came from.

       <grey>Learn more</>

       {>menu}

       <grey>Enter to confirm · Esc to cancel</>
      {cursor}
    options:
      - label: Yes, proceed
        save: {file: "{state}", key: [projects, "{cwd}", hasTrustDialogAccepted], text: "true"}
      - {label: "No, exit", exit: 1}
    keys: &cancels
      - {key: Escape, choose: Escape, exit: 0}
      - {key: C-c, when: armed=C-c, exit: 1}
      - {key: C-c, do: arm}
  - name: bypass
    when: unattended !bypass-accepted
    screen: |
      <danger>╭{fill ─}╮</>
      <danger>│</> {>bypass-text} <danger>│</>
      <danger>╰{fill ─}╯</>
         <grey>Enter to confirm · Esc to cancel</>
      {cursor}
    options:
      - {label: "No, exit", exit: 1}
      - label: Yes, I accept
        save: {file: "{state}", key: bypassPermissionsModeAccepted, text: "true"}
    keys: *cancels
dialogs:
  approval:
    state: approval
    screen: |
      {>top}

      <grey>●</> <bold>Bash</>({tool|first:160})
        ⎿  <grey>Running…</>

      <blue>{fill ─}</>
       <bold blue>Bash command</>

         {tool}
         <grey>Run a command</>

       Do you want to proceed?
       {>menu}

       <grey>Esc to cancel</>
      {cursor}
    options:
      - {label: "Yes", do: approve}
      - label: Yes, and don't ask again
        show: Yes, and don't ask again for <bold>{tool|first:60}</> commands in <bold>{cwd}</>
        do: [remember, approve]
      - label: Type here to tell Claude what to do differently
        show: <grey>Type here to tell Claude what to do differently</>
        keys: [Escape, C-c]
        do: decline
  mcp-approval:
    state: approval
    screen: |
      {>top}

      <grey>●</> <bold>{tool-server} - {tool-name} (MCP)</>

      <blue>{fill ─}</>
       <bold blue>Tool use</>

         {tool-server} - {tool-name}({tool-input|first:200})<grey> (MCP)</>

       Do you want to proceed?
       {>menu}
      {cursor}
    options:
      - {label: "Yes", do: approve}
      - label: Yes, and don't ask again
        show: Yes, and don't ask again for <bold>{tool-server} - {tool-name}</> commands in <bold>{cwd}</>
        do: [remember, approve]
      - label: No, and tell Claude what to do differently
        show: No, and tell Claude what to do differently <bold>(esc)</>
        keys: [Escape, C-c]
        do: decline
  ask:
    state: question
    menu:
      row: |
        {if selected}<blue>❯</>{else} {end} <grey>{n}.</> {hang}{if takes-text}<grey>{option}</>{else}{if selected}<blue>{option}</>{else}{option}
        {if !takes-text}     <grey>{hang}{option}</>
      digits: confirm
    screen: |
      {>top}

      <dim grey>{fill ─}</>
      <16 on 153> ☐ Question </>

      <bold bright>{tool}</>

      {>menu}

      <grey>Enter to select · Tab/Arrow keys to navigate · Esc to cancel</>
      {cursor}
    options:
      - {label: Type something., typed: true, do: answer}
    keys: {key: [Escape, C-c], choose: Escape, do: decline}
  login:
    menu:
      row: "{if selected}<blue>❯</>{else} {end} <grey>{n}. </>{hang}{option}\n{blank}"
      digits: confirm
    screen: |
      {>top}

       Sign in with a Claude subscription, or with a Console account that pays for what it uses.

       Select login method:

       {>menu}
      {cursor}
    options:
      - {label: Claude account with subscription, show: "Claude account with subscription · <grey>Pro, Max, Team, or Enterprise</>", set: {logged-out: ""}}
      - {label: Anthropic Console account, show: Anthropic Console account · <grey>API usage billing</>, set: {logged-out: ""}}
    keys: {key: Escape, choose: Escape}
input:
  trim: none
  paste-read: 1
  double-crlf: true
  collapse: {over-lines: 0}
  after-paste: 50ms
keys:
  - {key: Enter, when: pasted, do: drop}
  - {key: Escape, when: busy, do: interrupt}
at:
  refused: []
screens:
  bypass-text: |

    <bold danger>WARNING: Claude Code running in Bypass Permissions mode</>

    In this mode every command is run straight away, harmful or not, and nobody is asked whether it should be.
    Keep it for a container or a virtual machine that is cut off from most of the network and that you can rebuild.

    If you go on, whatever is done while the mode is switched on is done on your own account and at your own risk.

    https://code.claude.com/docs/en/security

    {>menu}
    {blank}
  top: |

    <brand>╭─── Claude Code </><grey>v{version}</><brand> {fill ─}╮</>
    <brand>│</>{>banner}<brand>│</>
    <brand>╰{fill ─}╯</>

      <grey>/model to try Opus 4.5</>
    {>transcript}
  banner: |
    {blank}
    {fill}<bold>Welcome back!</>{fill}
    {blank}
    {fill}<blue> ▐<on 16>▛███▜</>▌ </>{fill}
    {fill}<blue>▝▜<on 16>█████</>▛▘</>{fill}
    {fill}<blue>  ▘▘ ▝▝  </>{fill}
    {blank}
    {fill}<grey>Sonnet 4.5 · API Usage Billing</>{fill}
    {fill}<grey>{cwd|last:36}</>{fill}
  # The terminal's own cursor rests under the frame.
  main: |
    {>top}
    {>status}
    {>queue}
    {>survey}

    <rule>{fill ─}</>
    {if busy}<grey>> </>{else}> {end}{hang}{input}
    <rule>{fill ─}</>
    {if armed=C-c}  <grey>Press Ctrl-C again to exit</>
    {if !armed=C-c unattended}  <danger>⏵⏵ bypass permissions on</><grey> (shift+tab to cycle)</>
    {if !armed=C-c !unattended}{if !draft}  <grey>? for shortcuts</>{end}
    {>extra}
    {cursor}
  status: |
    {if working}
    {if working}<brand>{spin ✻|✽|·|✢|✳|✶}</> <brand>{pick Musing|Germinating|Zesting}… </><grey>(<bold>esc</> to interrupt)</>
    {if working retrying}<grey>  ⎿  </><danger>API Error ({error}) · Retrying in 1 seconds… (attempt {spin 1|2|3}/10)</>
  prompt: |

    <bright bubble>> {hang}{text} </>
  queued: "  <grey bubble>> {hang}{text} </>"
  tool: |

    <114>●</> <bold>Bash</>({text|first:160})
  done: ""
  interrupted: "<grey>  ⎿  </><danger>Interrupted</><grey> · What should Claude do instead?</>"
  limit: "<grey>  ⎿  </><danger>{hang}You've hit your limit · resets 3pm (UTC)</>"
  error: "<grey>  ⎿  </><danger>{hang}API Error: {error} invalid_request_error</>"
