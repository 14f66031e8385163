format: 1
name: sample
extends: ''
programs: [sample, sample-cli]
tested: [1.0.0]
guess: false
otherwise: starting
launch:
  command: [sample]
  resume: [sample, --resume]
  resume-args: [--resume]
  one-shot: [sample, --print, "{prompt}"]
  session-args: [--session, "{uuid}"]
  own-args: [--local]
  skip-permissions: [--yes]
  one-shot-never-asks: false
record: {source: kimi, switches: '^/new'}
inputs:
  - {top: '^─+$', marker: '^» ?', indent: '^  ', bottom: '^─+$', placeholder: '^Ask anything$', holds-cursor: true}
  - top: '^╭─+╮$'
    marker: '^│ » '
    edge: ' *│$'
    bottom: '^╰─+╯'
    label-rows: 1
    clip: true
    guards: {match: '^!', prefix: ' '}
  - {marker: '^≫ ', unframed: true, above: 'for help$'}
  - {bare-rows: 6, bottom: '^ SAMPLE '}
  - {marker: '^sample> ', until: '^Working'}
transcript: {entry: '^(> |• |Working)', prompt: '^> ', reply: '^• ', marks-interruptions: false}
states:
  - {is: busy, title: '^working$'}
  - {is: busy, entry: '^Working\.\.\.'}
  - {is: "blocked:limit", above: 'usage limit', styled: 'limit'}
  - {is: starting, footer: '^loading', border: '^─', marker: '^»', faded: true, until-up: true}
endings:
  - {is: failed, entry: '^• Error', above: 'Error: .*'}
menu: {marker: '^> \d+\. ', spaced: false, row: '^ +(\[.*\]) *$', typed: {asks: '^Type a number', several: 'or several'}}
dialogs:
  - {is: "gate:terms", option: '^Accept$', text: 'accept the terms', accept: '^Accept$', decline: '^Quit$', deaf-for: 40ms}
  - {is: "gate:update", option: '^Update now$', decline: '^Later$', decline-key: Escape, always-decline: true}
  - {is: "gate:notice", hint: '^Press Enter to go on$', above-input: true, key: Enter}
  - {is: approval, option: '^Allow$', request: 'Run (?P<tool>\S+): (?P<input>.+)'}
  - {is: approval, hint: 'Say why$', after-decline: true, key: Enter}
  - is: question
    hint: 'Pick one$'
    ask: {free: '^Other', open-key: Tab, tick-key: Space, tick-by-number: false, submit: '^Send$', submit-key: Enter, review: 'Your answers'}
  - {is: question, hint: 'Pick some$', ask: {marker: '^> ', box: '^[○✓] '}}
paste:
  bracketed: true
  chip: '\[\d+ characters\]'
  after-chip: End
  most-lines: 1000
  settle: 10ms
  attaches: false
  guards:
    - {match: '^/', prefix: '\'}
    - {match: '\\$', suffix: ' '}
    - {match: '@\S+$', space: true}
keys: {queue: Tab, clear: [C-e, C-u, BSpace], interrupt: Escape, force-interrupt: C-c}
