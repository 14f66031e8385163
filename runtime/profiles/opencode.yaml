# OpenCode.
format: 1
name: opencode
tested: [1.17.19, 1.18.17, 1.18.28, 1.19.5]
launch:
  command: [opencode]
  session-args: [--session, "{uuid}"]
  # It would put quotes around a prompt that is an argument, so that goes to its standard input.
  one-shot: [opencode, run]
  skip-permissions: [--auto]
record: {source: opencode, switches: '^/(clear|new|sessions|resume|continue|fork)\b'}
inputs:
  # The box's last row names the agent and model. Wide panes have a side bar beside it.
  # Completions stand on top of it, with an edge on both sides.
  - top: '^ *([^ ┃]|$|┃ \S.*┃)'
    marker: '^ *┃ {2}'
    indent: '^ *┃'
    bottom: '^ *╹▀+'
    label-rows: 1
    clip: true
    placeholder: '^(Ask anything|Run a command)'
    holds-cursor: true
transcript:
  entry: '^ *(┃|▣)'
  prompt: '^ *┃'
  reply: '^ *▣ .* · (\d[\d.]*m?s|\d+m \d+s|interrupted)'
  # On a busy machine a prompt can stay in the input after its turn has begun.
  marks-interruptions: true
states:
  - {is: busy, footer: '(?m)^ *[■⬝]{3}|esc (again to )?interrupt'}
  # Nothing marks an error but its words, and the missing duration under it.
  - {is: "blocked:usage-limit", above: '(?i)┃  [^\n]*(usage limit|rate limit|quota)[^\n]*\n *▣  [^·\n]+ · [^·\n]+$'}
  - {is: "blocked:login", above: '(?i)┃  [^\n]*(api[ -]key|unauthorized|authentication)[^\n]*\n *▣  [^·\n]+ · [^·\n]+$'}
  - {is: draft, footer: '^ *┃  Shell\b'}
endings:
  - {is: interrupted, entry: '^ *▣ .* · interrupted'}
  # An error stands in a block of its own under the prompt's, and a refused call stands there with no block.
  - {is: failed, above: '┃  (?P<error>[^\n]*)\n *▣  [^·\n]+ · [^·\n]+$'}
  - {is: denied, above: '\n +[^ ┃][^\n]*\n *▣  [^·\n]+ · [^·\n]+$'}
menu: {row: '^ *┃ +(Allow once +Allow always +Reject|Confirm +Cancel)'}
dialogs:
  - is: question
    hint: 'enter (submit|toggle|confirm) +esc dismiss'
    ask: {free: '^Type your own answer', open-key: Enter, submit-key: Tab, review: 'Confirm Review '}
  - is: approval
    option: '^(Allow once|Confirm)$'
    accept: '^Allow once$'
    decline: '^Reject$'
    request: ['Permission required\n\S+ (?P<tool>\S+).*\n(\$ )?(?P<input>.+)']
paste:
  bracketed: true
  chip: '\[Pasted ~\d+ lines?\]'
  # It puts a space after the chip, which would be sent along.
  after-chip: BSpace
  attaches: true
  guards:
    - {match: '^/([^\s/]*\s|\S*$)', prefix: " "}
    # Its completions would open on top of the box and hide the text, so the space goes in the paste.
    - {match: '(^|\s)@\S*$', suffix: " "}
keys: {queue: Enter, interrupt: [Escape, Escape]}
