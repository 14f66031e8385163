format: 1
name: kimi
version: 2.1.0
protocol: kimi
process-name: kimi-code
args:
  parser: commander
  flags: [
    -V --version, -h --help, "-S --session [ID]", -c --continue, -y --yolo, --auto, --plan, -m --model MODEL, -p --prompt TEXT,
    --output-format (text|stream-json), --skills-dir DIR, --agent NAME, --agent-file FILE, --add-dir DIR,
  ]
  hidden: ["-r --resume --session [ID]", -C --continue, --yes --auto-approve --yolo]
  lacks: [acp, doctor, export, fork, install-desktop, login, migrate, provider, rc remote, server, session, upgrade update, vis, web]
  conflicts: [--prompt --yolo --auto, --prompt --plan, --continue --session --agent, --continue --session --agent-file]
  files: [--agent-file, --add-dir]
facts:
  argument-prompt: {value: "{--prompt}"}
  one-shot: {when: --prompt}
  unattended: {when: --auto}
  home: [{value: "{$KIMI_CODE_HOME}"}, {value: ~/.kimi-code}]
  workspace: {value: "wd_{cwd|base}_{cwd|sha256|first:12}"}
  trust-file: {value: "{home}/workspace-trust/{workspace}"}
  trusted: {file: "{trust-file}"}
  logged-out: []
  resumed: [{when: --continue, value: "{latest-session}"}, {value: "{--session}"}]
  session: [{when: resumed, value: "{resumed}"}, {value: "{fresh-session}"}]
  fresh-session: {value: "session_{uuid}"}
styles:
  blue: "#4fa8ff"
  edge: "#5a5a5a"
  faint: "#6b6b6b"
  grey: "#888888"
  text: "#e0e0e0"
  bright: "#f5f5f5"
  gold: "#ffcb6b"
  amber: "#e8a838"
  teal: "#5bc0be"
  bad: "#e85454"
terminal:
  cursor: false
  modes: [1004, 2031]
  title: "{topic|first:32}"
  keeps-title: true
start: {flush: true}
menu:
  row: |
    {if selected}<blue>  ❯ <bold>{option}</></>{else}    <text>{option}</>
        <faint>{detail}</>
    {blank}
  digits: ignore
gates:
  - name: update
    when: no
    screen: |2
       <blue>{fill ─}</> {blank}
        <bold blue>Kimi Code Update Available</>
        <faint>↑↓ navigate · Enter select · Esc continue</>

       {>menu}
       <blue>{fill ─}</>{cursor} {blank}
    options:
      - {label: Install update now, detail: Installs the new version., do: update, exit: 0}
      - {label: Continue with current version, detail: Changes nothing., keys: [Escape, C-c]}
  - name: trust
    when: "!trusted"
    screen: |2
       <blue>{fill ─}</> {blank}
        <bold blue>Trust this folder?</>
        <faint>↑↓ navigate · Enter select · Esc exit</>

        <bright>{cwd}</>

        <faint>The project's own MCP servers stay off for as long as it is not trusted.</>
        <faint>Once it is, they are started, and you will not be asked about it again.</>

       {>menu}
       <blue>{fill ─}</>{cursor} {blank}
    options:
      - label: Trust this folder
        detail: Enable project MCP servers. Remembered for this folder.
        save: {file: "{trust-file}", text: '{"root": {cwd|json}, "trustedAt": {unix}}'}
      - {label: Don't trust, detail: Exit Kimi Code. Asked again next launch., keys: [Escape, C-c], print: "\n Bye!\n", exit: 0}
dialogs:
  approval:
    state: approval
    menu:
      row: "{if selected}<bold teal>▶ {n}. {option}</>{else}<bright>  {n}. {option}</>"
      wrap: true
      digits: confirm
    screen: |
      {>header}
      {>transcript}

      {cut} <text>● </><bold blue>Running a command</><dim> · $ {tool}</>
       <amber>{fill ─}</> {blank}
         <bold amber>▶ Run this command?</>

         <grey>cwd: {cwd}</>
         <teal>$</> <bright>{hang}{tool}</>
           <grey>Run a command</>

         {>menu}

         <grey>↑/↓ select · 1/2/3/4 choose · ↵ confirm</>
       <amber>{fill ─}</> {blank}
      {>footer}
    options:
      - {label: Approve once, do: approve}
      - {label: Approve for this session, do: approve}
      - {label: Reject, keys: [Escape, C-c], do: refuse}
      - {label: Reject with feedback, do: refuse}
input:
  caret-style: reverse
  tab: "    "
  collapse: {over: 1000, over-lines: 10, as: "[paste #{n} {if lines>10}+{lines} lines{else}{chars} chars{end}]"}
  burst: {chars: 8, gap: 8ms, for: 120ms}
keys:
  - {key: Enter, matches: '\\$', do: [backspace, newline]}
  - {key: Enter, matches: '^!', say: "{>prompt}", do: shell}
  - {key: Enter, matches: '^\s*/(exit|quit)(\s|$)', do: command, print: &farewell "\n Bye!\n\n To resume this session: kimi -r {session}\n", exit: 0}
  - {key: Enter, matches: '^\s*/(clear|new)(\s|$)', do: [command, forget, renew]}
  - {key: Enter, matches: '^\s*/(compact|help|login|model|status)(\s|$)', do: command}
  - {key: C-c, when: busy !draft, do: interrupt}
  - {key: C-c, when: armed=C-c, print: *farewell, exit: 0}
  - {key: C-c, do: [clear, arm]}
  - {key: C-d, when: armed=C-d, print: *farewell, exit: 0}
  - {key: C-d, when: "!draft", do: arm}
turn: {retries: [429, 500, 502, 503]}
at:
  launch:
    - {when: --version, print: "{version}\n", exit: 0}
    - {when: --help, print: "{usage-text}", exit: 0}
    - {when: usage-error, print: "error: {usage-error}\n", exit: 1}
    - {when: lacked|--session=yes, do: unsupported}
    - {when: args, print: "unknown command '{arg1}'. See 'kimi --help'.\n", exit: 1}
    - {when: --output-format !--prompt, print: "error: Output format is only supported in prompt mode.\n", exit: 1}
    - {when: missing-file, print: "error: failed to run prompt: no such file or directory: {missing-file}\n", exit: 1}
    - {when: resumed !known-session, print: "error: Session \"{resumed}\" not found.\n", exit: 1}
  ready:
    - {when: one-shot !prompt, print: "error: Prompt cannot be empty.\n", exit: 1}
  submit:
    - {when: logged-out, set: {refusal: 'Error: LLM not set, send "/login" to login'}, do: block}
screens:
  header: |2

     <blue>╭{fill ─}╮</> {blank}
     <blue>│</>  {>banner} <blue>│</> {blank}
     <blue>╰{fill ─}╯</> {blank}

       <grey>No session yet — your first message starts one.</>
  banner: |

    {cut}<blue>▐█▛█▛█▌</>  <bold blue>Welcome to Kimi Code!</>
    {cut}<blue>▐█████▌</>  <grey>Send /help for help information.</>

    {cut}<bold grey>Directory: </>{cwd}
    <bold grey>Session:</>
    <bold grey>Model:     </>{if logged-out}not set{else}mock-model
    <bold grey>Version:   </>{version}
    {blank}
  main: |
    {>header}
    {>transcript}

    {>status}
    {if queued>0} <edge>{fill ─}</> {blank}
    {>queue}
    {if queued>0}   <grey>↑ to edit · ctrl-s to steer immediately</>
    {>survey}
     <edge>╭{fill ─}╮</> {blank}
     <edge>│</> {>box} <edge>│</> {blank}
     <edge>╰{fill ─}╯</> {blank}
    {>footer}
    {>extra}
  footer: |2
     <text>mock-model thinking</>  <grey>{cwd|last:26}</>{fill}{if armed=C-c}<amber>Press Ctrl+C again to exit</>{else}{if !draft turns<1}<faint>ctrl+c: cancel</>{end}{end} {blank}
    {fill}<text>context: {if turns>0}1% (14/256k){else}0% (0/256k){end}</> {blank}
  status: |
    {if working !retrying}{cut}  {spin 🌕|🌖|🌗|🌘|🌑|🌒|🌓|🌔}<grey> · Tip: ctrl-s steers a turn that is under way</>
    {if working retrying}{cut}  {spin 🌕|🌖|🌗|🌘|🌑|🌒|🌓|🌔} Retrying ({spin 1|2|3}/10) · APIProviderRateLimitError · in 5s
    {if working retrying}     <grey>{error} · the request failed</>
  prompt: |2

     <bold gold>✨ {hang}{text}</>
  queued: "{cut}   <teal>❯ {text}</>"
  reply: |2

     <text>● </>{hang}{text}
  tool: |

    {cut} <text>● </><bold blue>Ran a command</><dim> · $ {text}</>
  interrupted: "   <bad>Interrupted by user</>"
  refused: "   <bad>{refusal}</>"
  error: "   <bad>Error: [provider.{if error=401}auth{else}api{end}_error] {error} the request failed</>"
  limit: "   <bad>Error: [provider.rate_limit] 429 You have reached your usage limit.</>"
  result: |
    {if error}error: failed to run prompt: status {error}
    {if !error !--output-format=stream-json}• {reply}
    {if !error --output-format=stream-json}{"role":"meta","type":"system.version","version":"{version}"}
    {if !error --output-format=stream-json}{"role":"assistant","content":{reply|json}}
    {if !error --output-format=stream-json}{"role":"meta","type":"session.resume_hint","session_id":{session|json},"command":"kimi -r {session}"}
