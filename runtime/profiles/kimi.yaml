# Kimi Code.
format: 1
name: kimi
tested: [2.1.0]
programs: [kimi, kimi-code]
launch:
  command: [kimi]
  session-args: [--session, "{uuid}"]
  one-shot: [kimi, "--prompt={prompt}"]
  skip-permissions: [--auto]
  one-shot-never-asks: true
record: {source: kimi, switches: '^/(clear|new|sessions|resume|fork)\b'}
inputs:
  - {top: '^ ╭─', marker: '^ │ [>!] ', indent: '^ │', edge: '│ *$', bottom: '^ ╰─', holds-cursor: true}
transcript: {entry: '^ (●|✨)|^  [🌑-🌘]|^   Error: ', prompt: '^ ✨', reply: '^ ● |^   (Error: |Interrupted by user)'}
states:
  - {is: busy, entry: '^  [🌑-🌘]|\n +[\x{2801}-\x{28ff}] \pL+…[^\n]*$'}
  - {is: busy, entry: '\n ──+\n(?s:.*)\n   ↑ to edit[^\n]*$'}
  - {is: "blocked:login", entry: '^   Error: (LLM not set|\[provider\.auth_error\])'}
  - {is: "blocked:usage-limit", entry: '^   Error: \[provider\.rate_limit'}
  - {is: draft, marker: '!'}
endings:
  - {is: failed, entry: '^   Error: '}
  - {is: interrupted, entry: '\n   Interrupted by user'}
menu: {marker: '^ +(❯ |▶ \d+\. )', spaced: true}
dialogs:
  - {is: "gate:update", option: '^Install update now', decline: '^Continue with current', always-decline: true}
  - {is: "gate:trust", option: '^(Trust this folder|Don.t trust)$', accept: '^Trust this folder$'}
  - is: question
    hint: '↵ (choose|confirm|toggle).* esc cancel'
    ask: {free: '^Other', open-key: Enter, tick-by-number: true, submit-key: Tab, review: 'Ready to submit your answers'}
  - is: approval
    option: '^Approve'
    accept: '^Approve( once)?$'
    decline: '^Reject$'
    request: ['(?m)^\$ (?P<input>.+)']
paste:
  bracketed: true
  chip: '\[paste #\d+ (\+\d+ lines|\d+ chars)\]'
  guards:
    - {match: '^!', prefix: " "}
    - {match: '^\s*/[^\s/]*(\s|$)', prefix: '\'}
    - {match: '(\\|(^|\s)@\S*)$', space: true}
keys: {queue: Enter}
