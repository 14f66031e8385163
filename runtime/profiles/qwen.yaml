# Qwen Code 0.24.4.
format: 1
name: qwen
programs: [qwen, qwen-code]
launch:
  command: [qwen]
  resume-args: [--continue]
  one-shot: [qwen, "--prompt={prompt}"]
  skip-permissions: [--yolo]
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
menu: {marker: '^[│ ]+› '}
dialogs:
  - {is: "gate:trust", option: '^Trust parent folder', accept: '^Trust folder', decline: '^Don.t trust'}
  - {is: "gate:auth", option: '.', text: 'Connect a Provider'}
  - {is: approval, option: '^Yes, allow once'}
paste:
  bracketed: true
  chip: '\[Pasted Content \d+ chars\]( #\d+)?'
  # An Enter that comes sooner after a large paste sends the chip's own words.
  settle: 150ms
  guards:
    - {match: '^\s*/[^\s/]*(\s|$)', prefix: '\'}
    - {match: '(\\|(^|\s)@\S*)$', space: true}
keys: {queue: C-q}
