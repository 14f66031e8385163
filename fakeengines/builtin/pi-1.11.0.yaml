format: 1
name: pi
version: 1.11.0
protocol: pi
args:
  parser: exact
  flags: [
    -v --version, -h --help, -p --print, -c --continue, --session ID, --session-id ID, --session-dir DIR, --no-session,
    --mode MODE (text|json|rpc), --tui-mode MODE (regular|fullscreen), --agent-dir DIR, --no-mcp, -a --approve, -na --no-approve,
    --provider NAME, --model MODEL, --models LIST, --thinking LEVEL, --api-key KEY, --system-prompt TEXT, --append-system-prompt TEXT,
    -n --name NAME, -t --tools LIST, -xt --exclude-tools LIST, -nt --no-tools, -nbt --no-builtin-tools, -ne --no-extensions,
    --skill PATH, -ns --no-skills, -np --no-prompt-templates, -nc --no-context-files, --theme PATH, --use-theme NAME, --no-themes,
    --verbose, --offline,
  ]
  lacks: [
    -r --resume, --fork ID, -e --extension PATH, --prompt-template PATH, --export FILE, "--list-models [SEARCH]",
    auth, config, install, list, remove, uninstall, update,
  ]
  conflicts: [--session-id --continue, --session-id --session]
  subcommands:
    mcp: {takes: "[COMMAND]", lacks: [login, logout]}
    mcp add:
      takes: NAME [COMMAND...]
      flags: [-l --local, --url URL, --env PAIR, --cwd DIR, --header PAIR, --exposure MODE, --description TEXT]
      lacks: [
        --bearer-token-env-var NAME, --oauth-client-id ID, --oauth-client-secret SECRET, --oauth-callback-port PORT,
        --oauth-client-name NAME, --oauth-client-registration MODE,
      ]
    mcp list: {takes: none, flags: --json}
    mcp remove: {takes: NAME, flags: -l --local}
facts:
  home: [{value: "{--agent-dir}"}, {value: "{$PI_CODING_AGENT_DIR}"}, {value: ~/.pi/agent}]
  session-dir: [{value: "{--session-dir}"}, {value: "{$PI_CODING_AGENT_SESSION_DIR}"}]
  one-shot: {when: --print|--mode=json|!terminal}
  argument-prompt: {value: "{arg1}"}
  names-file: {value: "{arg1}", matches: '^@'}
  unattended: {when: yes}
  session-file: {value: "{--session}", matches: '^(.*/.*|.*\.jsonl)$'}
  session-word: {when: "!session-file", value: "{--session}"}
  resumed:
    - {when: session-file, file: "{session-file}", has: '"type":"session"', key: id}
    - {value: "{found-session}"}
    - {when: --continue, value: "{latest-session}"}
  session: [{value: "{resumed}"}, {value: "{--session-id}"}, {value: "{uuid}"}]
  model: [{value: "{--model}"}, {value: mock-model}]
  branch: {file: "{folder}/.git/HEAD", up: repository, matches: 'refs/heads/(.*)'}
terminal:
  alternate: "!--tui-mode=regular"
  cursor: false
  mouse: [1000, 1002, 1006]
  title: "{if started}π - {cwd|base}"
# The input box is drawn before it can send anything.
start: {for: 60ms, takes-input: true}
input:
  caret-style: reverse
  tab: "    "
  collapse: {over: 1000, over-lines: 10, as: "[paste #{n} {if lines>10}+{lines} lines{else}{chars} chars{end}]"}
keys:
  - {key: Enter, when: "!started", set: {early: "yes"}, do: drop}
  - {key: Enter, matches: '\\$', do: [backspace, newline]}
  - {key: Enter, matches: '^\s*!', say: "\n <bold 2>$ {hang}{text}</>", do: shell}
  - {key: Enter, matches: '^\s*/quit\s*$', do: command, print: &farewell "{if turns>0}<dim>To resume this session:</>\n{if turns>0}pi --session {session}\n", exit: 0}
  - {key: Enter, matches: '^\s*/new\s*$', say: "\n <5>✓ New session started</>", do: [command, renew]}
  - {key: Enter, matches: '^\s*/compact(\s|$)', say: "\n <1>Error: Compaction failed: Nothing to compact (session too small)</>", do: command}
  - {key: Enter, when: custom, do: submit}
  - {key: Enter, matches: '^\s*/(copy|hotkeys|model|name|reload|session|settings)(\s|$)', do: command}
  - {key: M-Enter, do: queue}
  - {key: C-z, do: suspend}
  - {key: C-c, when: armed=C-c, print: *farewell, exit: 0}
  - {key: C-c, do: [clear, arm]}
  - {key: C-d, when: "!draft", print: *farewell, exit: 0}
turn: {retries: [429, 500, 502, 503, 529]}
at:
  launch:
    - {when: --version, print: "{version}\n", exit: 0}
    - {when: --help|command=mcp !usage-error, print: "{usage-text}", exit: 0}
    - {when: usage-error, print: "<red>Error: {usage-error}</>\n", exit: 1}
    - {when: lacked|--mode=rpc, do: unsupported}
    - {when: command=mcp-list, do: check-servers}
    - {when: command, do: report}
    - {when: arg2|names-file, do: unsupported} # each argument is a prompt of its own, or a file to attach
    - {when: --provider !--model, print: "<red>Error: --provider requires --model</>\n", exit: 1}
    - {when: session-word !resumed, print: "<red>No session found matching '{session-word}'</>\n", exit: 1}
  ready:
    - {when: one-shot !prompt, exit: 0}
screens:
  starting: |
    {gap}
    {if early} <dim>Startup is still in progress</>
    {>composer}
  main: |
    {>header}
    {>transcript}
    {if queued>0}
    {>queue}
    {if queued>0} <dim>↳ Alt+Up to edit all queued messages</>
    {gap}
    {>survey}

    {>composer}
  header: |2

     <bold 5>pi</><dim> v{version}</>
     <dim>Press ctrl+o to show full startup help and loaded resources.</>
  composer: |
    {if !working}<dim>{fill ─}</>
    {if working !retrying}<dim>── {spin ⠙|⠹|⠸|⠼|⠴|⠦|⠧|⠇|⠏|⠋}</> <dim>Working {fill ─}</>
    {if working retrying}<dim>── </><3>{spin ⠙|⠹|⠸|⠼|⠴|⠦|⠧|⠇|⠏|⠋}</> <dim>Retrying (1/3) in 1s... (escape to cancel) {fill ─}</>
    {input}
    <dim>{fill ─}</>
    {cut}<dim>{cwd}{if branch} ({branch}){end}</>
    <dim>{if turns>0}↑{turns} ↓{turns} {end}0.0%/128k (auto){fill}{model}</>
    {>extra}
  prompt: |2


     {hang}{text}
    {blank}
  queued: "{cut} <dim>Steering: {text}</>"
  reply: |2

     {hang}{text}
  tool: |2

     <bold>$ {hang}{text}</>
  called: |2

     <bold>{text}</>
  wrote: |2

     <bold>write</> <5>{text}</>
  output: |2

     <dim>{hang}{text}</>
  interrupted: |2

     <1>Operation aborted</>
  error: |2

     <1>{hang}Error: {error} {"type":"error","error":{"type":"invalid_request_error","message":"the request failed"}}</>
    {if !error=401 !error=429} <dim>{hang}If this looks like a pi bug, use /bug to send a report to the developers.</>
  limit: "{>error}"
  result: "" # the protocol prints it
