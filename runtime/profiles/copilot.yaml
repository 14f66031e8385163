# GitHub Copilot CLI.
format: 1
name: copilot
tested: [1.0.102]
launch:
  command: [copilot, --session-id, "{uuid}"]
  resume: [copilot, "--resume={uuid}"]
  session-args: ["--resume={uuid}"]
  one-shot: [copilot, --session-id, "{uuid}", "--prompt={prompt}"]
  skip-permissions: [--yolo]
record: {source: copilot, switches: '^/(clear|new|resume)\b'}
inputs:
  - {top: '^──', marker: '^[❯!] ', bottom: '^──', holds-cursor: true}
# The row just above the input names the directory, and is no entry.
transcript: {entry: '^ [❯●✗] ', prompt: '^ ❯ ', reply: '^ [●✗] '}
states:
  - {is: busy, footer: '(?m)^ \S \pL.* esc (esc |again to )?(to )?(interrupt|cancel|edit prompt)'}
  # It speaks again when they end. Esc does not end them, and changes the hint for a moment.
  - {is: busy, footer: '(?m)^ \S Waiting for background'}
  - {is: starting, footer: '(?m)^ \S Loading'}
  - {is: "blocked:usage-limit", entry: '^ ✗ .*(\b(402|429)\b|rate limit|quota)'}
  - {is: "blocked:login", entry: '^ ✗ .*(\b401\b|[Aa]uthenticat)'}
  - {is: draft, marker: '^!'}
endings:
  - {is: failed, entry: '^ ✗ '}
  - {is: interrupted, entry: '^ ● Operation cancelled by user'}
menu: {marker: '^│ +❯ '}
dialogs:
  - {is: "gate:trust", option: '^Yes, and remember this folder', accept: '^Yes$', decline: '^No'}
  - &question
    is: question
    text: 'Copilot needs information'
    hint: 'enter \pL+ · ctrl\+d decline'
    request: ['(?s)needs information\.\n(?P<question>.*?)\n([^\n]*:\n|❯ )']
    ask: {marker: '^ ❯ ', box: '^[•✓] ', free: '^Other \(type', tick-key: Space, submit-key: Enter}
  # An input opens under it for a free answer.
  - {<<: *question, above-input: true}
  - is: approval
    option: '^No, and tell Copilot'
    accept: '^Yes$'
    decline: '^No'
    decline-key: Escape # that option takes text, and Enter does nothing while it has none
    request: ['(?P<input>.+)\nDo you want to run this (?P<tool>command)']
paste:
  bracketed: true
  chip: '\[Paste #\d+ - [\d,.]+ \pL+\]'
  attaches: true
  guards:
    - {match: '^\s*!', prefix: '\'}
    - {match: '^/', prefix: " "}
    - {match: '(\\|(^|\s)[@#]\S*)$', space: true}
keys: {queue: C-q, interrupt: [Escape, Escape]}
