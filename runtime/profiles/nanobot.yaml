# nanobot 0.3.0. Written from its source, and never run against it.
# That release has only the line prompt. The second input is the interface of its later source.
format: 1
name: nanobot
launch:
  command: [nanobot, agent, -s, "cli:{name}-{id}"]
  resume: [nanobot, agent, -s, "cli:{name}-{id}"]
  one-shot: [nanobot, agent, -s, "cli:{name}-{id}", "--message={prompt}"]
inputs:
  # A draft may run over several rows, until the spinner or the reply's heading shows that it was entered.
  - {marker: '^You: ', until: '^[🐈\x{2801}-\x{28ff}]'}
  - {top: '^╭─', marker: '^│ ', indent: '^│', edge: '│ *$', bottom: '^╰─', placeholder: '^(Ask nanobot anything|Steer this turn)', holds-cursor: true}
transcript: {entry: '^(You: |🐈 )', prompt: '^You: ', reply: '^🐈 '}
states:
  - {is: busy, footer: '(?m)^\W*(Thinking|Working)'}
  - {is: starting, footer: '(?m)^\W*(Connecting|Preparing chat)'}
  - {is: "blocked:usage-limit", entry: '^You: (?s:.*)\nError calling LLM: [^\n]*(\b429\b|rate limit)'}
endings:
  - {is: failed, above: '(^|\n)Error( calling LLM)?: .*(\n[^Y🐈].*)*$'}
otherwise: busy
paste:
  bracketed: true
  chip: '\[Pasted \d+ (lines|characters)\]'
  guards: {match: '(?i)^\s*(!|/[^\s/]*(\s|$)|(exit|quit|:q)\s*$)', prefix: '\'}
