format: 1
name: sample
version: 1.2.3
extends: fakeshell
process-name: sample-cli
protocol: none
args:
  flags: [-y --yes, --model NAME, --resume, -p --print]
  commands: [login]
  parser: clap
  global: --verbose
  hidden: --secret
  lacks: [--cloud, update]
  hidden-lacks: --remote URL
  takes: "[PROMPT...]"
  conflicts: --resume --print
  repeats: --model
  numbers: --limit
  files: --config
  subcommands:
    run: {aliases: r, inherits: true, passes: true, flags: [--limit N, --config FILE, --format (text|json)]}
facts:
  unattended: {when: --yes}
  one-shot: {when: --print}
  argument-prompt: {value: "{args}"}
  model:
    - {value: "{--model}"}
    - {file: "{folder}/sample.conf", up: root, toml: true, key: [model, name]}
    - {file: ~/.sample/history, has: model, matches: 'model (\w+)'}
    - {value: standard}
  broken: {file: ~/.sample/settings.json, invalid: true}
  accepted: {file: ~/.sample/settings.json, key: accepted}
styles: {quiet: dim}
terminal:
  alternate: $SAMPLE_FULL_SCREEN
  bracketed-paste: true
  cursor: true
  modes: [1004]
  mouse: [1000, 1006]
  queries: "\e[c"
  title: "{if busy}working{else}idle{end}"
  keeps-title: true
start: {delay: 5ms, flush: true, pipe-wait: 1s, for: 10ms, takes-input: false}
menu: {row: "{if selected}>{else} {end} {n}. {option}", wrap: true, digits: confirm, up: [Up, k], down: [Down, j]}
gates:
  - name: terms
    when: "!accepted"
    state: gate:terms
    deaf-for: 20ms
    screen: |
      <bold>Do you accept the terms?</>
      {>menu}
    menu: {row: "{if selected}>{else} {end} {n}. {option}{detail}", digits: select}
    options:
      - {label: Read, show: Read them, detail: " (long)", open: unknown}
      - {label: Quit, selected: "yes", print: "Goodbye.\n", exit: 1}
      - {label: Accept, keys: y, save: {file: ~/.sample/settings.json, key: accepted, text: "true"}}
    keys:
      - {key: Escape, choose: Quit}
dialogs:
  approval:
    state: approval
    screen: |
      {>transcript}
      Run {tool}?
      {>menu}
    options:
      - {label: Allow, do: approve}
      - {label: Refuse, do: decline}
  ask:
    state: question
    options:
      - {label: Another answer, typed: true, do: answer}
input:
  placeholder: Ask anything
  placeholder-style: quiet
  caret-style: reverse
  end-mark: " "
  chip-style: cyan
  tab: "  "
  double-crlf: false
  trim: both
  normalize: true
  collapse: {over: 500, over-lines: 20, unless: --resume, as: "[{chars} characters]", trim: end, untrimmed: true, then: " "}
  scrolls: 4
  pasted-path: "@{text}"
  paste-read: 4096
  after-paste: 1ms
  burst: {chars: 1000, gap: 1ms, for: 1ms, per-char: 1us}
overrides:
  - {key: Enter, when: draft, matches: '^/quit$', do: command, exit: 0}
keys:
  - {key: Enter, do: submit}
  - {key: Tab, when: busy, do: queue}
  - {key: C-o, set: {verbose: "yes"}, say: Verbose.}
turn: {for: 40ms, reply: Finished., busy: queue, retries: [429, 529]}
hooks:
  from: [~/.sample/hooks.json]
  env: {SAMPLE_DIR: "{cwd}"}
at:
  prompt:
    - {save: {file: ~/.sample/history, append: true, text: "model {model}\n"}}
  tool:
    - {hook: {event: BeforeTool, match: Shell, input: '{"command": {tool|json}}'}}
  stop:
    - {when: $SAMPLE_NOTIFY, after: 1s, run: {argv: "{$SAMPLE_NOTIFY}", last: "{reply}"}}
screens:
  main: |
    {name} {version} on {model}
    {>transcript}
    {if working}Working... (esc to stop)
    {fill ─}
    {>box}
    {fill ─}
    <quiet>? for help</>
  box: "» {hang}{input}"
  prompt: "> {hang}{text}"
  reply: "• {hang}{text}"
