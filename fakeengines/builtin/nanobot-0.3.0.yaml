# From its source alone: the real program was never run.
format: 1
name: nanobot
version: 0.3.0
args:
  flags: [-v --version, -h --help]
  lacks: [channels, gateway, onboard, plugins, provider, serve, status, trigger, webui]
  subcommands:
    agent: {flags: [-m --message TEXT, -s --session ID, -w --workspace DIR, -c --config FILE, --markdown, --no-markdown, --logs, --no-logs]}
facts:
  one-shot: {when: --message}
  argument-prompt: {value: "{--message}"}
  chdir: {value: "{--workspace}"}
  unattended: {when: yes}
  config-error: [{file: "{--config}", invalid: true}, {file: ~/.nanobot/config.json, invalid: true}]
start: {for: 20ms}
overrides:
  # The terminal's input is flushed before each prompt.
  - {key: [Text, Paste, Enter], when: busy, do: drop}
keys:
  - {key: Enter, matches: '(?i)^\s*(/?exit|/?quit|:q)\s*$', do: command, print: "\nGoodbye!\n", exit: 0}
  - {key: Enter, matches: '^/(help|new|status|stop)(\s|$)', do: command}
  - {key: C-c, print: "\nGoodbye!\n", exit: 0}
at:
  launch:
    - {when: --version, print: "🐈 nanobot v{version}\n", exit: 0}
    - {when: lacked, do: unsupported}
    - {when: bad-flag, print: "Usage: nanobot agent [OPTIONS]\nError: No such option: {bad-flag}\n", exit: 2}
    - {when: args, print: "Usage: nanobot agent [OPTIONS]\nError: Got unexpected extra argument ({arg1})\n", exit: 2}
    - {when: usage-error, print: "Usage: nanobot agent [OPTIONS]\nError: {usage-error}\n", exit: 2}
    - {when: --help|!command, print: "{usage-text}", exit: 0}
    - {when: config-error, print: "The configuration is not valid: {config-error}\n", exit: 1}
screens:
  main: |
    🐈 Interactive mode <bold blue>(mock-model)</> — type <bold>exit</> or <bold>Ctrl+C</> to quit

    {>transcript}
    {>survey}
    {if busy}{if working}<green>{spin ⠋|⠙|⠹|⠸}</> <dim>nanobot is thinking...</>{end}{cursor}
    {if !busy}{flow}<bold blue>You:</> {input}
    {>extra}
  prompt: "<bold blue>You:</> {text}"
  reply: |

    <cyan>🐈 nanobot</>
    {text}
    {blank}
  tool: <dim>  ↳ {text}</>
  error: "Error calling LLM: status {error}\n{blank}"
  limit: "Error calling LLM: 429 rate limit exceeded\n{blank}"
  result: "\n🐈 nanobot\n{if error}Error calling LLM: status {error}{else}{reply}{end}\n\n"
