# OpenClaw, with its local agent and no gateway.
format: 1
name: openclaw
tested: [2026.9.6]
programs: [openclaw, openclaw-tui]
launch:
  # Agents would share the session "main" unless each is given its own.
  command: [openclaw, tui, --local, --session, "{name}-{id}"]
  resume: [openclaw, tui, --local, --session, "{name}-{id}"]
  one-shot: [openclaw, agent, --local, --session-id, "{name}-{id}", "--message={prompt}"]
inputs:
  - {top: '^──', marker: '^', bottom: '^──', holds-cursor: true}
# The last entry is the status line. Nothing marks a prompt or a reply.
transcript: {entry: '^ ([\x{2801}-\x{28ff}] |[^|]* \| (idle|aborted|error))'}
states:
  - {is: busy, entry: '^ [\x{2801}-\x{28ff}] '}
  - {is: "blocked:usage-limit", entry: '^ [^|]* \| error', above: '(?i)\n run error: [^|]*(rate limit|usage limit|quota)[^|]*\| error'}
  - {is: "blocked:login", entry: '^ [^|]* \| error', above: '(?i)\n run error: [^|]*(\b401\b|authentication)[^|]*\| error'}
  - {is: starting, entry: '^ (connecting|starting|disconnected)[^|]* \| '}
endings:
  - {is: failed, entry: '^ [^|]* \| error', above: 'run error: [^|]*\n|\| error'}
  - {is: interrupted, entry: '^ [^|]* \| aborted'}
menu: {marker: '^(→ |│  ● )'}
dialogs:
  - {is: "gate:onboarding", option: '^Quick start'}
  - {is: approval, option: '^(Yes|No)$', hint: 'Esc to cancel\. [^|]{1,40} \| ', above-input: true}
paste:
  bracketed: true
  chip: '\[paste #\d+ (\+\d+ lines|\d+ chars)\]'
  guards:
    - {match: '^\s*(!|/[^\s/]*(\s|$))', prefix: '\'}
    - {match: '(\\|(^|\s)@\S*)$', space: true}
keys: {queue: Enter}
