# Kimi Code 2.1.0.
format: 1
name: kimi
programs: [kimi, kimi-code]
launch:
  command: [kimi]
  resume-args: [--continue]
  one-shot: [kimi, "--prompt={prompt}"]
  skip-permissions: [--auto]
inputs:
  - {top: '^ ╭─', marker: '^ │ [>!] ', indent: '^ │', edge: '│ *$', bottom: '^ ╰─', holds-cursor: true}
transcript: {entry: '^ (●|✨)|^  [🌑-🌘]|^   Error: ', prompt: '^ ✨', reply: '^ ● |^   (Error: |Interrupted by user)'}
states:
  - {is: busy, entry: '^  [🌑-🌘]'}
  - {is: busy, entry: '\n ──+\n(?s:.*)\n   ↑ to edit[^\n]*$'}
  - {is: "blocked:login", entry: '^   Error: (LLM not set|\[provider\.auth_error\])'}
  - {is: "blocked:usage-limit", entry: '^   Error: \[provider\.rate_limit'}
  - {is: draft, marker: '!'}
menu: {marker: '^ +(❯ |▶ \d+\. )', spaced: true}
dialogs:
  - {is: "gate:update", option: '^Install update now', decline: '^Continue with current', always-decline: true}
  - {is: "gate:trust", option: '^(Trust this folder|Don.t trust)$', accept: '^Trust this folder$'}
  - {is: approval, option: '^Approve'}
paste:
  bracketed: true
  chip: '\[paste #\d+ (\+\d+ lines|\d+ chars)\]'
  guards:
    - {match: '^!', prefix: " "}
    - {match: '^\s*/[^\s/]*(\s|$)', prefix: '\'}
    - {match: '(\\|(^|\s)@\S*)$', space: true}
keys: {queue: Enter}
