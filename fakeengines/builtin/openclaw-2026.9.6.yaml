format: 1
name: openclaw
version: 2026.9.6
process-name: openclaw-tui
args:
  parser: commander
  takes: "[COMMAND]"
  flags: [-V --version, -h --help, --log-level LEVEL, --no-color, --profile NAME, --dev]
  lacks: [
    --container NAME,
    acp, agents, approvals, attach, audit, automations, backup, browser, capability, channels, clawbot, completion, config,
    configure, connect, cron, daemon, dashboard, database, devices, directory, dns, docs, doctor, exec-approvals, exec-policy,
    file-transfer, fleet, gateway, googlemeet, health, help, hooks, infer, logs, mcp, memory, message, migrate, models, node,
    nodes, onboard, pairing, plugins, promos, proxy, qr, reset, resume, sandbox, secrets, security, sessions, setup, skills,
    status, system, tasks, teamsmeetings, telemetry, transcripts, triage, uninstall, update, users, webhooks, worker, worktrees,
    zoommeetings,
  ]
  subcommands:
    agent:
      takes: none
      flags: [
        --local, -m --message TEXT, --session-id ID, --session-key KEY, --agent ID, --model MODEL, --thinking LEVEL, --timeout SECONDS,
        --verbose STATE, -t --to NUMBER, --channel NAME, --deliver, --reply-to TARGET, --reply-channel NAME, --reply-account ID,
        --message-file FILE,
      ]
      hidden: &anywhere [--log-level LEVEL, --no-color, --profile NAME, --dev]
      lacks: [--json, exec]
    tui: &tui
      takes: "[TARGET]"
      flags: [
        --local, --message TEXT, --session KEY, --thinking LEVEL, --timeout-ms MS, --history-limit N, --deliver,
        --url URL, --token TOKEN, --password PASSWORD, --tls-fingerprint HASH,
      ]
      hidden: *anywhere
    chat: *tui
    terminal: *tui
facts:
  one-shot: {when: command=agent}
  argument-prompt: [{value: "{--message}"}, {when: --message-file, file: "{--message-file}", matches: "(?s)^(.+)$"}]
  unattended: {when: yes}
  unconfigured: {file: ~/.openclaw/openclaw.json, matches: '^\s*\{\s*\}\s*$'}
  session: [{value: "{--session}"}, {value: main}]
styles: {gold: "#f6c453", note: "#9ba3b2", grey: "#7b7f87", rule: "#3c414b", bubble: "#f3eee0 on #2b2f36", claw: "#ff5a2d", peach: "#f2a65a"}
terminal: {cursor: false}
start: {for: 20ms}
gates:
  - name: onboarding
    when: "!command unconfigured"
    menu:
      row: "{if selected}<green>●</> {hang}{option}{else}<dim>○ {option}</>"
      wrap: true
    screen: |

      <bright-black>┌</>  <bold claw>{hang}Hi — I'm OpenClaw. Let's get you set up.</>
      <bright-black>│</>
      <green>◇</>  <bold claw>Security disclaimer</>
      <bright-black>│</>  {>disclaimer}
      <bright-black>│</>
      <cyan>◆</>  <claw>How would you like to start?</>
      <cyan>│</>  {>menu}
      <cyan>│</>  <dim>↑/↓</> to navigate • <dim>Enter:</> confirm
      <cyan>└</>
      {cursor}
    options: [{label: Quick start (recommended)}, {label: Custom setup}]
    keys: {key: [Escape, C-c], choose: Escape, print: "Setup cancelled.\n", exit: 1}
dialogs:
  approval: &local-shell
    state: approval
    menu:
      row: "{if selected}<bold gold>→ {option}</>{else}  {option}"
      wrap: true
    screen: |
      {>header}
      {>transcript}

      <peach>search: </><#e8e3d5>> </>{cursor}<reverse> </>

      {>menu}

       <note>A line that starts with ! is run here, on your own machine, where it can do harm.</>

       <note>Select Yes/No (arrows + Enter), Esc to cancel.</>
      {>footer}
      <rule>{fill ─}</>
      <reverse> </>
      <rule>{fill ─}</>
    options:
      - {label: "No", keys: Escape, do: decline}
      - {label: "Yes", do: approve}
  local-shell:
    <<: *local-shell
    options:
      - {label: "No", keys: Escape, say: " <note>local shell: cancelled</>", do: clear}
      - {label: "Yes", do: shell}
input:
  caret-style: reverse
  tab: "    "
  collapse: {over: 1000, over-lines: 10, as: "[paste #{n} {if lines>10}+{lines} lines{else}{chars} chars{end}]"}
keys:
  - {key: Enter, when: busy more, do: drop}
  - {key: Enter, matches: '\\$', do: [backspace, newline]}
  - {key: Enter, matches: '^\s*!', set: {tool: "{text}"}, open: local-shell}
  - {key: Enter, matches: '^/(exit|quit)(\s|$)', do: command, exit: 0}
  - {key: Enter, matches: '^/(new|reset)(\s|$)', do: [command, forget]}
  - {key: C-c, when: armed=C-c, exit: 0}
  - {key: C-c, say: " <note>{if draft}cleared input; {end}press ctrl+c again to exit</>", do: [clear, arm]}
at:
  launch:
    - {when: --version, print: "OpenClaw {version} (eb377ac)\n", exit: 0}
    - {when: --help, print: "{usage-text}", exit: 0}
    - {when: bad-flag, print: "<#e23d2d>OpenClaw does not recognize option \"{bad-flag}\".</>\nTry: openclaw {command} --help\n", exit: 1}
    - {when: usage-error, print: "<#e23d2d>{usage-error}</>\nTry: openclaw --help\n", exit: 1}
    - {when: lacked, do: unsupported}
    - {when: command=tui !--local !--token !--password !$OPENCLAW_GATEWAY_TOKEN, print: "Missing gateway auth token.\n", exit: 1}
  ready:
    - {when: one-shot !prompt, print: "Missing message.\n", exit: 1}
screens:
  disclaimer: This agent can really use your machine. The guide is at https://docs.openclaw.ai/gateway/security
  starting: |
    <bright-black>│</>
    {cursor}
  header: |2
     <bold gold>openclaw tui - local embedded - agent main - session {session}</>

     <note>session agent:main:{session}</>
  main: |
    {>header}
    {>transcript}
    {>queue}
    {>survey}
    {>footer}
    <rule>{fill ─}</>
    {input}
    <rule>{fill ─}</>
    {>extra}
  footer: |
    {>status}
    {if !working} <grey>local ready | {if outcome=interrupted}aborted{else}{if outcome=error|outcome=limit}error{else}idle{end}{end}</>
     <grey>agent main | session {session} | mock-model | deliver:off | tokens {if turns>0}10/128k (0%){else}?/128k{end}</>
  status: "{if working} <gold>{spin ⠴|⠦|⠧|⠇|⠏|⠋|⠙|⠹|⠸|⠼}</> <bold peach>{pick running|conjuring…|pondering…} • {elapsed}s | local ready</>"
  prompt: |

    <bubble>{fill}</>
    <bubble>{text}{fill}</>
    <bubble>{fill}</>
  queued: "{>prompt}"
  reply: |

    {text}
  tool: ""
  interrupted: |2

     <note>run aborted</>
  error: |2

     <note>run error: LLM request failed: the provider answered {error}.</>
  limit: |2

     <note>run error: API rate limit reached. Please try again later.</>
