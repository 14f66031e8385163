# From its source alone: the real program was never run. `--classic` is its line prompt.
format: 1
name: nanobot
version: 0.3.0
args:
  commands: [agent]
  flags: [-v --version, -h --help, -m --message TEXT, -s --session ID, -w --workspace DIR, -c --config FILE, --no-tui --classic,
          --markdown, --no-markdown, --logs, --no-logs, --theme NAME]
facts:
  one-shot: {when: --message}
  argument-prompt: {value: "{--message}"}
  chdir: {value: "{--workspace}"}
  unattended: {when: yes}
  config-error: [{file: "{--config}", invalid: true}, {file: ~/.nanobot/config.json, invalid: true}]
terminal:
  alternate: "!--classic"
  mouse: [1000, 1006]
start: {for: 20ms}
input:
  placeholder: "{if !--classic}{if busy}Steer this turn…{else}Ask nanobot anything"
  collapse: {over: 999, over-lines: 9, unless: --classic, as: "[Pasted {if lines>9}{lines} lines{else}{chars} characters{end}]"}
overrides:
  # The terminal's input is flushed before each prompt.
  - {key: [Text, Paste, Enter], when: --classic busy, do: drop}
keys:
  - {key: Enter, matches: '(?i)^\s*(/?exit|/?quit|:q)\s*$', do: command, print: "\nGoodbye!\n", exit: 0}
  - {key: Enter, when: "!--classic", matches: '^!', say: "{>prompt}", do: shell}
  - {key: Enter, matches: '^/(help|new|status|stop)(\s|$)', do: command}
  - {key: Tab, when: busy, do: queue}
  - {key: C-c, when: --classic, print: "\nGoodbye!\n", exit: 0}
turn: {busy: steer}
at:
  launch:
    - {when: --version, print: "🐈 nanobot v{version}\n", exit: 0}
    - {when: --help|!command, print: "Usage: nanobot [OPTIONS] COMMAND [ARGS]...\n", exit: 0}
    - {when: bad-flag, print: "Usage: nanobot agent [OPTIONS]\nError: No such option: {bad-flag}\n", exit: 2}
    - {when: args, print: "Usage: nanobot agent [OPTIONS]\nError: Got unexpected extra argument ({arg1})\n", exit: 2}
    - {when: config-error, print: "The configuration is not valid: {config-error}\n", exit: 1}
    - {when: "!terminal !one-shot !--classic", print: "Error: the native TUI requires an interactive terminal; pass --classic or --message.\n", exit: 2}
screens:
  starting: "{if !--classic}Connecting…"
  main: "{if --classic}{>classic}{else}{>native}"
  classic: |
    🐈 Interactive mode <bold blue>(mock-model)</> — type <bold>exit</> or <bold>Ctrl+C</> to quit

    {>transcript}
    {>survey}
    {if busy}{if working}<green>{spin ⠋|⠙|⠹|⠸}</> <dim>nanobot is thinking...</>{end}{cursor}
    {if !busy}{flow}<bold blue>You:</> {input}
    {>extra}
  native: |
    {>transcript}
    {gap}
    {>queue}
    {>survey}
    <dim>╭{fill ─}╮</>
    <dim>│</> {>box} <dim>│</>
    <dim>╰{fill ─}╯</>
     <dim>{if working}{spin ⠋|⠙|⠹|⠸} {if streaming}Working{else}Thinking{end}{else}Ready{end}</>
    {>extra}
  box: "{input}"
  prompt: "<bold blue>You:</> {text}"
  reply: |

    <cyan>🐈 nanobot</>
    {text}
    {blank}
  tool: <dim>  ↳ {text}</>
  error: "Error calling LLM: status {error}\n{blank}"
  limit: "Error calling LLM: 429 rate limit exceeded\n{blank}"
  result: "\n🐈 nanobot\n{if error}Error calling LLM: status {error}{else}{reply}{end}\n\n"
