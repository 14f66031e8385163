# pi. It asks for no approvals.
format: 1
name: pi
tested: [1.11.0]
launch:
  command: [pi, --session-id, "{uuid}"]
  resume: [pi, --session, "{uuid}"]
  session-args: [--session, "{uuid}"]
  # An argument that starts with @ or - would be a file or a flag, so the prompt goes to its standard input.
  one-shot: [pi, --session-id, "{uuid}", --print]
record: {source: pi, switches: '^/(new|resume|fork|clone)\b'}
inputs:
  - {top: '^──', marker: '^', bottom: '^──', holds-cursor: true}
states:
  # The input is drawn before it can take a prompt. The title and the header come when it can.
  - {is: starting, title: '^[^π]', above: '^( Startup is still in progress)?$'}
  - {is: busy, border: '^── [\x{2801}-\x{28ff}] '}
  - {is: "blocked:usage-limit", above: '(^|\n) Error: [^\n]*\b(402|429)\b.*(\n .*){0,3}$'}
  - {is: "blocked:login", above: '(^|\n) Error: [^\n]*(\b401\b|No API key).*(\n .*){0,3}$'}
endings:
  - {is: interrupted, entry: '^ Operation aborted$'}
  - {is: failed, above: '(^|\n) Error: .*(\n .*){0,3}\n If this looks like a pi bug.*$'}
menu: {marker: '^ ?→ '}
paste:
  bracketed: true
  chip: '\[paste #\d+ (\+\d+ lines|\d+ chars)\]'
  guards:
    - {match: '^\s*(!|/[^\s/]*(\s|$))', prefix: '\'}
    - {match: '(\\|(^|\s)@\S*)$', space: true}
keys: {queue: M-Enter}
