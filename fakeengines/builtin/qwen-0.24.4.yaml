format: 1
name: qwen
version: 0.24.4
protocol: qwen
process-name: node
args:
  parser: yargs
  global: -h --help
  flags: [
    -v --version, -m --model MODEL, -p --prompt TEXT, -i --prompt-interactive TEXT, -y --yolo,
    --approval-mode (plan|default|auto-edit|auto|yolo), --allowed-mcp-server-names NAME..., --allowed-tools TOOL..., --mcp-config FILE,
    --exclude-tools TOOL..., --core-tools TOOL..., -e --extensions NAME..., --add-dir --include-directories DIR...,
    --input-format (text|stream-json), -o --output-format (text|json|stream-json),
    -c --continue, "-r --resume [ID]", --session-id ID, --fork-session, --system-prompt TEXT, --append-system-prompt TEXT,
    --openai-api-key KEY, --openai-base-url URL, --openai-logging, --openai-logging-dir DIR, --fallback-model MODEL...,
    --auth-type (openai|openai-responses|anthropic|qwen-oauth|gemini|vertex-ai), --output-style STYLE, --experimental-lsp,
    --max-session-turns N, --max-wall-time TIME, --max-tool-calls N, --max-subagent-depth N, --channel (VSCode|ACP|SDK|CI|desktop|daemon),
    -d --debug, --proxy URL, --insecure, --chat-recording, --telemetry, --telemetry-target (local|gcp), --telemetry-otlp-endpoint URL,
    --telemetry-otlp-protocol (grpc|http), --telemetry-log-prompts, --telemetry-outfile FILE,
  ]
  lacks: [
    --bare, --safe-mode, -s --sandbox, --sandbox-image URI, --acp, --restore-ask-user-question, -l --list-extensions, --screen-reader,
    --include-partial-messages, --json-fd N, --json-file FILE, --json-schema SCHEMA, --input-file FILE, "--worktree [NAME]",
    --disabled-slash-commands NAME...,
    auth, board, channel, extensions, hooks, review, sandbox, serve, update,
  ]
  hidden: --experimental-skills
  hidden-lacks: [--experimental-acp, --sandbox-session-id ID]
  conflicts: [--yolo --approval-mode, --prompt --prompt-interactive, --continue --resume --session-id]
  files: --mcp-config
  subcommands:
    mcp: {takes: "[COMMAND]", lacks: [approve, reconnect, reject]}
    mcp add:
      takes: NAME COMMAND [ARG...]
      passes: true
      flags: [
        -s --scope (user|project), -t --transport (stdio|sse|http), -e --env PAIR, -H --header HEADER, --timeout MS, --trust,
        --description TEXT, --include-tools TOOL..., --exclude-tools TOOL...,
      ]
      lacks: [
        --oauth-client-id ID, --oauth-client-secret SECRET, --oauth-redirect-uri URI, --oauth-authorization-url URL,
        --oauth-token-url URL, --oauth-scopes SCOPE...,
      ]
    mcp list: {takes: none}
    mcp remove: {takes: NAME, flags: -s --scope (user|project)}
    sessions: {takes: COMMAND, flags: [
      -d --debug, --proxy URL, --insecure, --chat-recording, --bare, --safe-mode, --telemetry, --telemetry-target (local|gcp),
      --telemetry-otlp-endpoint URL, --telemetry-otlp-protocol (grpc|http), --telemetry-log-prompts, --telemetry-outfile FILE,
    ], lacks: [controllers, ps]}
    sessions list: {takes: none, flags: [--json, --limit N], inherits: true}
facts:
  argument-prompt: [{value: "{--prompt}"}, {value: "{--prompt-interactive}"}, {value: "{args}"}]
  one-shot: {when: --prompt|args|!terminal}
  trust-enabled: {file: ~/.qwen/settings.json, key: [security, folderTrust, enabled], matches: "true"}
  trust: {file: ~/.qwen/trustedFolders.json, key: "{folder}", up: root}
  mode:
    - {when: --yolo, value: yolo}
    - {value: "{--approval-mode}"}
    - {file: ~/.qwen/settings.json, key: [tools, approvalMode]}
    - {value: auto}
  unattended: {when: mode=yolo}
  logged-out: {when: "!$OPENAI_API_KEY", file: ~/.qwen/settings.json, key: [security, auth], matches: '^\{\}$'}
  resumed: [{when: --continue, value: "{latest-session}"}, {value: "{--resume}"}]
  session: [{when: resumed !--fork-session, value: "{resumed}"}, {value: "{--session-id}"}, {value: "{uuid}"}]
  session-valid: {value: "{--session-id}", matches: '^[[:xdigit:]]{8}(?:-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}$'}
  model: [{value: "{--model}"}, {value: mock-model}]
styles: {grey: "#6c7086", blue: "#89b4fa", purple: "#cba6f7", good: "#a6e3a1", warn: "#f9e2af", bad: "#f38ba8", yolo: "#8b3a4a"}
terminal:
  alternate: yes
  modes: [1004]
  mouse: [1002, 1006]
  title: "{if dialog=approval|dialog=ask}✳︎ {else}{if working}◐︎ {end}{end}Qwen - {cwd|base}"
start: {flush: true, for: 20ms}
menu:
  row: "{if selected}<good>› {n}. {hang}{option}</>{else}  {n}. {hang}{option}"
  wrap: true
  up: k
  down: j
gates:
  - name: trust
    when: trust-enabled !trust
    screen: |
      {>header}
         <warn>╭{fill ─}</>  {blank}
         <warn>│</> {>trust-text}  {blank}
         <warn>╰{fill ─}</>  {blank}
      {gap}
      {cursor}
    options:
      - label: Trust folder
        show: Trust folder ({cwd|base})
        save: {file: ~/.qwen/trustedFolders.json, key: "{cwd}", text: TRUST_FOLDER}
        do: restart
      - label: Trust parent folder
        show: Trust parent folder ({cwd|parent|base})
        save: {file: ~/.qwen/trustedFolders.json, key: "{cwd}", text: TRUST_PARENT}
        do: restart
      - label: Don't trust (esc)
        keys: Escape
        set: {mode: default, unattended: ""}
        save: {file: ~/.qwen/trustedFolders.json, key: "{cwd}", text: DO_NOT_TRUST}
    keys: &interrupts
      - {key: C-c, when: armed=C-c, exit: 0}
      - {key: C-c, do: arm}
  - name: auth
    when: logged-out
    menu:
      row: |
        {if selected}<good>› {option}</>{else}  {option}
          <grey>{detail}</>
      wrap: true
    screen: |
      {>header}
        <grey>┌{fill ─}┐</>  {blank}
        <grey>│</> {>auth-text} <grey>│</>  {blank}
        <grey>└{fill ─}┘</>{cursor}  {blank}
    options:
      - {label: Alibaba ModelStudio, detail: "The maker's own service, on one of its plans or with a standard API key for it"}
      - {label: Third-party Providers, detail: "A provider that it knows, with your key\n"}
      - {label: Custom Provider, detail: Any other server or proxy}
    keys: *interrupts
dialogs:
  approval:
    state: approval
    screen: |
      {>header}
      {>transcript}
      {cut}  <grey>?</> <bold>Shell</> <grey>{tool}</> ←

           <blue>{tool}</>

         Allow execution of: '{tool|word}'?

         {>menu}


        ⠏ <purple>Waiting for user confirmation...</>{cursor}
    options:
      - {label: "Yes, allow once", do: approve}
      - {label: Always allow in this project, show: "Always allow run '{tool|word} *' commands in this project", do: [remember, approve]}
      - {label: Always allow for this user, show: "Always allow run '{tool|word} *' commands for this user", do: [remember, approve]}
      - {label: "No, suggest changes (esc)", keys: [Escape, C-c], do: decline}
  ask:
    state: question
    menu:
      row: |
        {if selected}<good>❯ {n}. {if takes-text}> {end}{hang}{option}</>{else}  {n}. {hang}{option}
        {if !takes-text}     <grey>{hang}{option}</>
      wrap: true
      digits: confirm
    screen: |
      {>header}
      {>transcript}
      {cut}  <grey>?</> <bold>AskUserQuestion</> <grey>Ask user 1 question</> ←

         <bold purple>Question</>
         {tool}

         {>menu}

         <grey>↑/↓: Navigate | Enter: Select | Esc: Cancel</>

        ⠏ <purple>Waiting for user confirmation...</>{cursor}
    options:
      - {label: Type something..., typed: true, do: answer}
    keys: {key: [Escape, C-c], choose: Escape, do: decline}
input:
  placeholder: "  Type your message or @path/to/file"
  placeholder-style: grey
  caret-style: underline default
  end-mark: "\u200b"
  collapse: {over: 1000, over-lines: 10, as: "[Pasted Content {chars} chars]{if n>1} #{n}"}
  pasted-path: "@{text} "
  after-paste: 60ms
keys:
  - {key: "!", when: "!draft !shell", set: {shell: "yes"}}
  - {key: "?", when: "!draft", do: drop}
  - {key: Enter, when: suggestion !draft, do: adopt}
  # The chip is drawn before its text is stored.
  - {key: Enter, when: pasted chip, do: [flatten, submit]}
  - {key: Enter, matches: '\\$', do: [backspace, newline]}
  - {key: Enter, matches: '\s@\S+$', do: space}
  - {key: Enter, when: shell draft, say: "{>tool}", do: shell}
  - {key: Enter, matches: '^\s*/(quit|exit)(\s|$)', do: command, print: &farewell "\nTo continue this session, run\nqwen --resume {session}\n", exit: 0}
  - {key: Enter, matches: '^\s*/clear(\s|$)', do: [command, forget, renew]}
  - {key: Enter, matches: '^\s*/(compact|compress)(\s|$)', do: [command, compact]}
  - {key: Enter, when: custom, do: submit}
  - {key: Enter, matches: '^\s*/[\w-]+(\s|$)', say: "  <bad>✕ Unknown command: {text|word}</>", do: command}
  - {key: C-q, do: queue}
  - {key: Escape, when: shell, set: {shell: ""}}
  - {key: Escape, when: busy !streaming !draft, do: recall}
  - {key: C-c, when: armed=C-c, print: *farewell, exit: 0}
  - {key: C-c, do: [interrupt, clear, arm]}
  - {key: C-d, when: armed=C-d, print: *farewell, exit: 0}
  - {key: C-d, when: "!draft", do: arm}
turn: {retries: [429, 500, 502, 503]}
at:
  launch:
    - {when: --version, print: "{version}\n", exit: 0}
    - {when: --help|command=mcp !usage-error, print: "{usage-text}", exit: 0}
    - {when: usage-error, print: "{usage-error}\n", exit: 1}
    - {when: lacked|--input-format=stream-json|--resume=yes, do: unsupported}
    - {when: command=mcp-list, do: check-servers}
    - {when: command, do: report}
    - {when: --prompt args, print: "Cannot use both a positional prompt and the --prompt (-p) flag together\n", exit: 1}
    - {when: --fork-session !--resume !--continue, print: "--fork-session must be used with --resume or --continue.\n", exit: 1}
    - {when: --session-id !session-valid, print: "Invalid --session-id: {--session-id|json}. Must be a valid UUID.\n", exit: 1}
    - {when: --session-id taken-session, print: "Error: Session Id {session} already exists (active or archived). Delete or unarchive it first.\n", exit: 1}
    - {when: missing-file, print: "<red>Invalid MCP configuration provided via --mcp-config: {missing-file}</>\n", exit: 52}
    - {when: one-shot logged-out, print: "No auth type is selected. Set one in the settings, or with `--auth-type`.\n", exit: 1}
    - {when: resumed !known-session, print: "No saved session found with ID {resumed}.\n", exit: 1}
  ready:
    - {when: one-shot !text, print: "No input provided via stdin. Pipe some in, or use the --prompt option.\n", exit: 1}
screens:
  header: |2
      <grey>┌{fill ─}┐</>  {blank}
      <grey>│</> {>banner} <grey>│</>  {blank}
      <grey>└{fill ─}┘</>  {blank}
    {cut}  <grey>Tips: What you write in QWEN.md is read at the start of each session.</>
  banner: |
    <bold purple>>_ Qwen Code</><grey> (v{version})</>

    {cut}<grey>API Key | mock-model (/model to change)</>
    {cut}<grey>{cwd}</>
  starting: |
    {>header}

      <grey>.  Initializing...</>
    {cursor}
  trust-text: |

    <bold>Do you trust this folder?</>
    In a folder that you trust, Qwen Code may run the commands that it comes up with. You are asked so that this does not happen by accident in a folder of somebody else's.

    {>menu}
    {blank}
  auth-text: |

    <bold>Connect a Provider</>

    {>menu}

    <grey>{fill ─}</>
    Terms of Services and Privacy Notice:
    <underline grey>https://qwenlm.github.io/qwen-code-docs/en/users/support/tos-privacy/</>
    {blank}
  main: |
    {>header}
    {>transcript}

    {>status}
    {if queued>0}
    {>queue}
    {if queued>0}  <dim italic>Ctrl+Q to queue · ↑ to edit queued messages</>
    {>survey}
    {>rule}
    {if shell}<blue>! </>{else}{if unattended}<yolo>* </>{else}<blue>> </>{end}{end}{hang}{input}
    {>rule}
    {cut}  <purple>➜ {cwd|base} · mock-model</>
      {>footer}  {blank}
    {>extra}
  rule: "{if unattended}<yolo>{fill ─}</>{else}<blue>{fill ─}</>"
  footer: |
    {if armed=C-c}<warn>Press Ctrl+C again to exit.</>
    {if !armed=C-c shell}<blue>shell mode enabled</><grey> (esc to disable)</>
    {if !armed=C-c !shell}{cut}{if working}<grey>Enter to steer · Ctrl+Q to queue · </>{end}{if unattended}<bad>YOLO mode</>{else}{if mode=auto}<blue>Auto mode</>{else}<grey>⏸ Ask permissions</>{end}{end}<grey>{if queued<1|cols>82} (shift + tab to cycle){else} (shift + tab to cy{end}{if queued>0} ⏳ {queued} queued{end}</>
  status: "{if working}  {spin .. |.  } <purple>{pick Warming up|Counting the clouds|Thinking it over}...</><grey> ({elapsed}s · esc to cancel)</>"
  survey: |
    {if survey}<cyan>●︎ </><bold>How is Qwen doing this session? (optional)</>
    {if survey}
    {if survey}<cyan>1: </>Good <cyan>2: </>Bad <cyan>3: </>Fine <cyan>0: </>Dismiss
    {if survey}
  prompt: |2

      <purple>> {hang}{text}</>
  queued: "{cut}  <dim>{text}</>"
  reply: |2

      <purple>◆︎</> {hang}{text}
  tool: "{cut}  <good>✓</> <bold>Shell</> <grey>{text}</>"
  interrupted: "  ●︎ Request cancelled."
  error: "  <bad>✕ {hang}[API Error: {error} the request failed]</><grey> (Press Ctrl+Y to retry)</>"
  limit: "  <bad>✕ {hang}[API Error: 429 Your quota has been exceeded.]</>"
  result: "" # the protocol prints it
