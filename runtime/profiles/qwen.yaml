# Qwen Code.
format: 1
name: qwen
tested: [0.24.4]
programs: [qwen, qwen-code]
launch:
  command: [qwen]
  session-args: [--resume, "{uuid}"]
  one-shot: [qwen, --session-id, "{uuid}", "--prompt={prompt}"]
  skip-permissions: [--yolo]
record: {source: qwen, switches: '^/(clear|new|reset|resume)\b'}
inputs:
  - {top: '^──', marker: '^[>*!] ', bottom: '^──', placeholder: '^Type your', holds-cursor: true}
transcript: {entry: '^  [^ ]', prompt: '^  > ', reply: '^  [◆✕]'}
states:
  - {is: approval, title: '^✳'}
  - {is: busy, title: '^◐'}
  - {is: busy, footer: '(?m)^  Enter to steer'}
  - {is: "blocked:login", entry: '^  ✕ \[API Error: 401'}
  - {is: "blocked:usage-limit", entry: '^  ✕ \[API Error:(?s:.*)(\b429\b|[Qq]uota)'}
  - {is: draft, marker: '!'}
endings:
  - {is: failed, entry: '^  ✕ '}
  - {is: interrupted, above: '(^|\n)  ●\S* Request cancelled\.(\n  [^>◆\n].*)*$'}
  - {is: denied, entry: '^  - \S'}
  # A notice or a subagent's tool call may follow the error.
  - {is: failed, above: '(^|\n)(?P<error>  ✕ .*(\n   .*)*)(\n  [^>◆\n].*)*$'}
menu: {marker: '^[│ ]+› '}
dialogs:
  - {is: "gate:trust", option: '^Trust parent folder', accept: '^Trust folder', decline: '^Don.t trust'}
  - {is: "gate:auth", option: '.', text: 'Connect a Provider'}
  - is: question
    text: 'Ask user \d+ question'
    hint: '↑/↓: Navigate'
    ask: {free: '^Type something', tick-key: Space, submit-key: Enter, review: '1\. Submit answers'}
  - is: approval
    option: '^Yes, allow once'
    accept: '^Yes, allow once'
    decline: '^No'
    request: ['(?m)^\? +(?P<tool>\S+) +(?P<input>.+?)( \(.*\))? ←']
paste:
  bracketed: true
  chip: '\[Pasted Content \d+ chars\]( #\d+)?'
  # An Enter that comes sooner after a large paste sends the chip's own words.
  settle: 150ms
  attaches: true
  guards:
    - {match: '^\s*/[^\s/]*(\s|$)', prefix: '\'}
    - {match: '(\\|(^|\s)@\S*)$', space: true}
keys: {queue: C-q}
