format: 1
name: gemini
version: 0.72.0
protocol: gemini
process-name: node
args:
  parser: yargs
  global: [-d --debug, -h --help]
  flags: [
    -v --version, -m --model MODEL, -p --prompt TEXT, -i --prompt-interactive TEXT, --skip-trust, -y --yolo,
    --approval-mode (default|auto_edit|yolo|plan), --allowed-mcp-server-names NAME, --allowed-tools TOOL, -e --extensions NAME,
    "-r --resume [ID]", --session-id ID, --list-sessions, --include-directories DIR,
    -o --output-format (text|json|stream-json), --raw-output, --accept-raw-output-risk,
  ]
  lacks: [
    "-w --worktree [NAME]", -s --sandbox, --policy FILE, --admin-policy FILE, --acp, --experimental-acp, -l --list-extensions,
    --list-models, --session-file FILE, --delete-session ID, --screen-reader,
    extensions extension, gemma, hooks hook, models, skills skill,
  ]
  hidden-lacks: [--fake-responses FILE, --fake-responses-non-strict FILE, --record-responses FILE]
  conflicts: [--yolo --approval-mode, --prompt --prompt-interactive, --resume --session-id --session-file]
  files: --include-directories
  subcommands:
    mcp: {takes: COMMAND, lacks: [enable, disable]}
    mcp add:
      takes: NAME COMMAND [ARG...]
      passes: true
      flags: [
        -s --scope (user|project), -t --type --transport (stdio|sse|http), -e --env PAIR, -H --header HEADER, --timeout MS, --trust,
        --description TEXT, --include-tools TOOL..., --exclude-tools TOOL...,
      ]
    mcp list: {takes: none}
    mcp remove: {takes: NAME, flags: -s --scope (user|project)}
facts:
  argument-prompt: [{value: "{--prompt}"}, {value: "{--prompt-interactive}"}, {value: "{args}"}]
  one-shot: {when: --prompt|!terminal}
  trust:
    - {when: --skip-trust|$GEMINI_CLI_TRUST_WORKSPACE=true, value: TRUST_FOLDER}
    - {when: trust-enabled=false, value: TRUST_FOLDER}
    - {file: ~/.gemini/trustedFolders.json, key: "{folder}", up: root}
  trust-enabled: {file: ~/.gemini/settings.json, key: [security, folderTrust, enabled]}
  unattended: {when: --yolo|--approval-mode=yolo !trust=DO_NOT_TRUST}
  # Settings that have an `auth` section with no method are those of someone who has logged out.
  logged-out: {file: ~/.gemini/settings.json, key: [security, auth], matches: '^\{\}$'}
  session-word: {value: "{--resume}"}
  resumed: [{when: "--resume=latest|--resume=yes", value: "{latest-session}"}, {value: "{found-session}"}, {when: "!--resume=latest !--resume=yes", value: "{--resume}"}]
  directory-list: {value: "{--include-directories}", matches: ","}
  model: [{value: "{--model}"}, {value: "{$GEMINI_MODEL}"}, {value: gemini-2.5-pro}]
  session: [{when: resumed, value: "{resumed}"}, {value: "{--session-id}"}, {value: "{uuid}"}]
styles:
  text: "#ffffff"
  grey: "#afafaf"
  edge: "#878787"
  shade: "#5f5f5f"
  box: "on #5f5f5f"
  purple: "#d7afff"
  warn: "#ffffaf"
  good: "#d7ffd7"
  bad: "#ff87af"
  link: "#87afff"
  teal: "#87d7d7"
terminal:
  cursor: false
  modes: [1004]
  title: "{if dialog=approval|dialog=mcp-approval|dialog=ask}✋  Action Required{else}{if working}✦  Working…{else}◇  Ready{end}{end} ({cwd|base})"
start: {flush: true, for: 40ms}
menu:
  row: "{if selected}<on #005f00><good>●</> <good>{n}.</> <good>{hang}{option}</>{pad}</>{else}<text>  {n}. {hang}{option}</>"
  wrap: true
  up: k
  down: j
gates:
  - name: ide
    when: $TERM_PROGRAM=vscode
    screen: |
      {>header}
       <warn>╭{fill ─}</> {blank}
       <warn>│</> {>ide-text}
       <warn>╰{fill ─}</> {blank}
      {cursor}
    menu: &wide
      row: "{if selected}<on #005f00><good>●</> <good>{n}.</> <good>{hang}{option}</>{fill}</>{else}<text>  {n}. {hang}{option}</>"
      wrap: true
      digits: confirm
    options:
      - {label: "Yes", do: update}
      - {label: No (esc), keys: Escape}
      - {label: "No, don't ask again"}
  - name: trust
    when: "!trust"
    screen: |
      {>header}
       <warn>╭{fill ─}╮</> {blank}
       <warn>│</> {>trust-text} <warn>│</> {blank}
       <warn>╰{fill ─}╯</> {blank}

      {cursor}
    options:
      - label: Trust folder
        show: Trust folder ({cwd|base})
        set: {trust: TRUST_FOLDER}
        save: {file: ~/.gemini/trustedFolders.json, key: "{cwd}", text: TRUST_FOLDER}
        do: [submit-argument, restart]
      - label: Trust parent folder
        show: Trust parent folder ({cwd|parent|base})
        set: {trust: TRUST_PARENT}
        save: {file: ~/.gemini/trustedFolders.json, key: "{cwd}", text: TRUST_PARENT}
        do: [submit-argument, restart]
      - label: Don't trust
        set: {trust: DO_NOT_TRUST, unattended: ""}
        save: {file: ~/.gemini/trustedFolders.json, key: "{cwd}", text: DO_NOT_TRUST}
    keys:
      - {key: Escape, choose: Escape, exit: 130}
      - &again {key: C-c, when: armed=C-c, exit: 0}
      - &once {key: C-c, do: arm}
  - name: auth
    when: logged-out
    screen: |
      {>header}
      <good>╭{fill ─}╮</>
      <good>│</> {>auth-text} <good>│</>
      <good>╰{fill ─}╯</>
      {cursor}
    options:
      - {label: Sign in with Google}
      - {label: Use Gemini API Key, selected: $GEMINI_API_KEY, open: key}
      - {label: Vertex AI}
    keys: [*again, *once]
  - name: apikey
    when: no
    screen: &key-screen |
      {>header}
      <good>╭{fill ─}╮</>
      <good>│</> {>key-text} <good>│</>
      <good>╰{fill ─}╯</>
    keys: &key-keys
      - {key: Enter, choose: Enter, save: {file: ~/.gemini/settings.json, key: [security, auth, selectedType], text: gemini-api-key}}
      - {key: Escape, choose: Escape, open: auth}
  - name: terminal-setup
    when: $TERM_PROGRAM=vscode
    screen: |
      {>header}
      <edge>╭{fill ─}╮</>
      <edge>│</>  {>setup-text}  <edge>│</>
      <edge>╰{fill ─}╯</>
      {cursor}
    menu: *wide
    options: [{label: "Yes"}, {label: "No"}]
dialogs:
  key: {state: "gate:apikey", screen: *key-screen, keys: *key-keys}
  approval:
    state: approval
    screen: |
      {>header}
      {>transcript}

      <edge>╭{fill ─}╮</>
      <edge>│</> {>approval-text} <edge>│</>
      <edge>╰{fill ─}╯</>

      {cursor}
    options:
      - {label: Allow once, do: approve}
      - {label: Allow for this session, do: [remember, approve]}
      - {label: "No, suggest changes (esc)", keys: [Escape, C-c], do: decline}
  mcp-approval:
    state: approval
    screen: |
      {>header}
      {>transcript}

      <edge>╭{fill ─}╮</>
      <edge>│</> {>mcp-text} <edge>│</>
      <edge>╰{fill ─}╯</>

      {cursor}
    options:
      - {label: Allow once, do: approve}
      - {label: Allow tool for this session, do: [remember, approve]}
      - {label: Allow all server tools for this session, do: [remember, approve]}
      - {label: "No, suggest changes (esc)", keys: [Escape, C-c], do: decline}
  ask:
    state: question
    menu:
      row: |
        {if selected}<good on #005f00>● {n}.  {hang}{option}{fill}</>{else}<text>  {n}.  {hang}{option}</>
        {if !takes-text}      <grey>{hang}{option}</>
      wrap: true
      digits: confirm
    screen: |
      {>header}
      {>transcript}

      <good>╭{fill ─}╮</>
      <good>│</> {>ask-text} <good>│</>
      <good>╰{fill ─}╯</>
      {cursor}
    options:
      - {label: Enter a custom value, typed: true, do: answer}
    keys: {key: [Escape, C-c], choose: Escape, do: decline}
  limit:
    state: blocked
    screen: |
      {>header}
      {>transcript}

      <edge>╭{fill ─}╮</>
      <edge>│</> {>limit-text} <edge>│</>
      <edge>╰{fill ─}╯</>
      {cursor}
    options: [{label: Keep trying}, {label: Stop, keys: Escape}]
input:
  placeholder: "  {if shell}Type your shell command{else}Type your message or @path/to/file"
  placeholder-style: grey
  caret-style: reverse default
  chip-style: purple
  collapse: {over: 500, over-lines: 5, as: "[Pasted Text: {if lines>5}{lines} lines{else}{chars} chars{end}{if n>1} #{n}{end}]"}
  pasted-path: "@{text} "
  after-paste: 40ms
  burst: {chars: 1, gap: 30ms, for: 30ms}
overrides:
  - {key: Enter, when: burst !line, do: drop}
  - {key: Enter, when: pasted, do: newline}
keys:
  # Within one burst the engine still believes that the box is empty.
  - {key: "!", when: "!shell !draft|burst", set: {shell: "yes"}, do: clear}
  - {key: "?", when: "!draft", do: drop}
  - {key: Enter, matches: '\\$', do: [backspace, newline]}
  - {key: Enter, when: shell draft, say: "{>tool}", do: shell}
  - {key: Enter, matches: '^\s*/(quit|exit)(\s|$)', do: [command, erase], print: &farewell "To resume this session: gemini --resume {session}\n", exit: 0}
  - {key: Enter, matches: '^\s*/clear(\s|$)', do: [command, forget, renew]}
  - {key: Enter, matches: '^\s*/(compact|compress)(\s|$)', do: [command, compact]}
  - {key: Enter, when: custom, do: submit}
  - {key: Enter, matches: '^\s*/(about|help|model|stats|tools)(\s|$)', do: command}
  - {key: Escape, when: shell, set: {shell: ""}}
  - {key: Escape, when: "!busy draft armed=Escape", do: clear}
  - {key: Escape, when: "!busy draft", do: arm}
  - {key: C-c, when: armed=C-c, do: erase, print: *farewell, exit: 0}
  - {key: C-c, do: [interrupt, clear, arm]}
  - {key: C-d, when: armed=C-d, do: erase, print: *farewell, exit: 0}
  - {key: C-d, when: "!draft", do: arm}
turn: {retries: [429, 500, 502, 503]}
at:
  launch:
    - {when: --version, print: "{version}\n", exit: 0}
    - {when: --help, print: "{usage-text}", exit: 0}
    - {when: usage-error, print: "{usage-error}\n", exit: 1}
    - {when: missing-value, print: "Not enough arguments following: {missing-value|bare}\n", exit: 1}
    - {when: lacked, do: unsupported}
    - {when: command=mcp-list, do: check-servers}
    - {when: command|--list-sessions, do: report}
    - {when: --prompt args, print: "Cannot use both a positional prompt and the --prompt (-p) flag together\n", exit: 1}
    - {when: one-shot logged-out, print: "Please set an Auth method in your {$HOME}/.gemini/settings.json, or set GEMINI_API_KEY.\n", exit: 41}
    - when: one-shot !trust|trust=DO_NOT_TRUST !gates-given
      print: "<red>Gemini CLI is not running in a trusted directory. Pass `--skip-trust`, set `GEMINI_CLI_TRUST_WORKSPACE=true`, or trust it in interactive mode.</>\n"
      exit: 55
    - {when: missing-file !directory-list, print: "Directory does not exist: {missing-file}\n", exit: 1}
    - {when: --session-id taken-session, print: "Error starting session: Session ID \"{session}\" already exists. Use --resume to resume it, or provide a different ID.\n", exit: 42}
    - {when: resumed !known-session, print: "Error resuming session: Invalid session identifier \"{resumed}\".\n", exit: 42}
  ready:
    - {when: one-shot !text, print: "No input provided via stdin. Pipe some in, or use the --prompt option.\n", exit: 42}
screens:
  header: |2

     <#4796e4>▝</><#6688d9>▜</><#847ace>▄</>     <bold text>Gemini CLI</><grey> v{version}</>
       <#847ace>▝</><#a471a7>▜</><#c3677f>▄</>
    {cut}  <#6688d9>▗</><#847ace>▟</><#a471a7>▀</>    <text>Authenticated with gemini-api-key</><grey> /auth</>
     <#4796e4>▝</><#6688d9>▀</>


    <text>Tips for getting started:</>
    <text>1. Put standing instructions in a file named <bold>GEMINI.md</></>
    <text>2. <grey>/help</> for more information</>
    <text>3. It can answer, edit code and run commands</>
    <text>4. The more you say, the better it does</>
    {blank}
  # The input box is painted first, and the banner only with the gates.
  starting: "{if choice}{>restarting}{else}{>composer}"
  restarting: |
    {>header}
     <warn>Gemini CLI is restarting to apply the trust changes...</>
    {cursor}
  ide-text: |

    <warn>> </>Do you want to connect IDE to Gemini CLI?
    <grey>Yes installs an extension, through which the CLI sees your open files and shows its changes in the editor.</>

    {>menu}
    {blank}
  trust-text: |

    <bold text>Do you trust the files in this folder?</>

    <text>In a folder that you trust, Gemini CLI loads what is configured there: commands, hooks, MCP servers, skills and settings. Any of those may run code in your name, or may alter the way in which the CLI goes about its work.</>


    {>menu}
    {blank}
  auth-text: |

    <purple>? </><bold text>Get started</>

      <text>How would you like to authenticate for this project?</>

      {>menu}

      <bad>{if $GEMINI_API_KEY}Existing API key detected (GEMINI_API_KEY).{else}No authentication method selected.{end}</>

      <grey>(Use Enter to select)</>

      <text>Terms of Services and Privacy Notice for Gemini CLI</>

      <link>https://geminicli.com/docs/resources/tos-privacy/</>
    {blank}
  key-text: |

    <bold text>Enter Gemini API Key</>

    <text>Type or paste your key. The real program would keep it in the keychain of your system.</>
    <grey>You can get an API key from </><link>https://aistudio.google.com/app/apikey</>

    <edge>╭{fill ─}╮</>
    <edge>│</> {cursor}<reverse>P</><grey>aste your API key here</>{fill}<edge>│</>
    <edge>╰{fill ─}╯</>

    <grey>(Press Enter to submit, Esc to cancel, Ctrl+C to clear stored key)</>
    {blank}
  setup-text: |

    <text>Multiline input is easiest with Shift+Enter or Ctrl+Enter.</>
    <text>Would you like to automatically configure your terminal keybindings?</>

    <text>Do you want to continue?</>

    {>menu}

    <grey>Enter to select · ↑/↓ to navigate · Esc to cancel</>
  approval-text: |
    {cut}<bold warn>? Shell  </><text>{tool}</>
    <edge>╭{fill ─}╮</>
    <edge>│</> {>tool-text} <edge>│</>
    <edge>╰{fill ─}╯</>
    Allow execution of <bold warn>[Shell]</>?

    {>menu}
  mcp-text: |
    {cut}<bold warn>? {tool-name} ({tool-server} MCP Server)  </><text>{tool-input}</>

    <link>MCP Server: {tool-server}</>
    <link>Tool: {tool-name}</>

    Allow execution of MCP tool "{tool-name}" from server "{tool-server}"?

    {>menu}
  ask-text: |
    <bold text>Answer Questions</>

    <bold text>{tool}</>

    {>menu}

    <grey>{if typing}Enter to submit{else}Enter to select · ↑/↓ to navigate{end} · Esc to cancel</>
  tool-text: <text>{tool}</>
  limit-text: |
    <warn>Usage limit reached for this model.</>

    {>menu}
  main: |
    {>header}
    {>transcript}
    {if turns>0}
    {if queued>0}  <dim>Queued (press ↑ to edit):</>
    {>queue}
    {>survey}
    {if chip} <grey>Press Ctrl+O to expand pasted text</>{else}{if armed=C-c} <warn>Press Ctrl+C again to exit.</>{end}{end}
    {>composer}
  composer: |
    {>status}
    <dim edge>{fill ─}</>
    {if shell}  <teal>shell mode enabled</><grey> (esc to disable)</>{else}{if unattended} <bad>YOLO</><grey> Ctrl+Y</>{else} <grey>Shift+Tab to accept edits</>
    {if cols<80}
    <shade>{fill ▄}</>
    <box> {if shell}<teal>! </>{else}{if unattended}<bad>* </>{else}<purple>> </>{end}{end}<text>{hang}{input}</>{fill}</>
    <shade>{fill ▀}</>
     <grey>workspace (/directory)</>{fill}<grey>sandbox   </>{fill}<grey>/model</> {blank}
     <text>{cwd|last:22|pad:22}</>{fill}{if trust=DO_NOT_TRUST}<warn>untrusted </>{else}<bad>no sandbox</>{end}{fill}  <text>Auto</> {blank}
    {>extra}
    {blank}
  status: >-
    {if working} <#deffd0>{spin ⠋|⠙|⠹|⠸|⠼|⠴|⠦|⠧|⠇|⠏}</> <italic text>{if retrying}Retrying in 11s (Attempt {spin 1|2|3}/10){else}Thinking...{end}</>
    <grey>(esc to cancel, {elapsed}s)</>{end}{if !draft cols>79}{fill}<grey>? for shortcuts</> {end}
  prompt: |
    <shade>{fill ▄}</>
    <box> <purple>> </><text>{hang}{text}</>{fill}</>
    <shade>{fill ▀}</>
  queued: "{cut}    <dim>{text}</>"
  reply: <purple>✦ </><text>{hang}{text}</>
  tool: |
    <edge>╭{fill ─}╮</>
    <edge>│</> <good>✓</>  <bold text>Shell Command</> <grey>{text|first:24}</>{fill}<edge>│</>
    <edge>╰{fill ─}╯</>
  interrupted: |

    <warn>ℹ Request cancelled.</>
  error: |
    <bad>✕ {hang}[API Error: {"error":{"code":{error},"message":"the request failed"}}]</>
    {>failed}
  limit: |
    <bad>✕ {hang}[API Error: You have exhausted your daily quota on this model.]</>
    {>failed}
  refused: |
    {>prompt}

    <warn>⚠  {hang}Agent execution blocked: {refusal}</>
    {>failed}
  failed: |
    {blank}
    {blank}
    <warn>ℹ {hang}This request failed. Press F12 to see why.</>
  result: "" # the protocol prints it
