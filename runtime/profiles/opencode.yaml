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
  - &box
    top: '^ *([^ ┃]|$|┃ \S.*┃)'
    marker: '^ *┃ {2}'
    indent: '^ *┃'
    bottom: '^ *╹▀+'
    label-rows: 1
    clip: true
    placeholder: '^(Ask anything|Run a command)'
    holds-cursor: true
  # A theme with no background has no bottom, so the row that names the agent serves.
  - {<<: *box, bottom: '^ *┃  (\S.* · \S|Shell\b)', label-rows: 0, clip: false, edge: ' {40,}[^ ┃].*$'}
  # With --mini the text stands alone, above the agent's name or the completions. An answer has no colour while it streams.
  - &mini {bare-rows: 1, bottom: '^ [\p{Lu}\d][\p{Lu}\d _-]* .*esc (again to )?interrupt', holds-cursor: true}
  - {<<: *mini, bare-rows: 6, bottom: '^ [\p{Lu}\d][\p{Lu}\d _-]*( {2}|$)|^/\S+ {2,}\S'}
transcript:
  entry: '^ *(┃|▣)|^› '
  prompt: '^ *┃|^› '
  reply: '^ *▣ .* · (\d[\d.]*m?s|\d+m \d+s|interrupted)'
  # On a busy machine a prompt can stay in the input after its turn has begun.
  marks-interruptions: true
states:
  # With --mini a refused call's result may come after the turn's last row, and starts the spinner again for good.
  - {is: ready, entry: &late '^▣ .*\n\S+ completed · \S+$', footer: 'esc interrupt'}
  - {is: busy, footer: '(?m)^ *[■⬝]{3}|esc (again to )?interrupt'}
  # Nothing marks an error but its words, and the missing duration under it.
  - {is: "blocked:usage-limit", above: '(?i)┃  [^\n]*(usage limit|rate limit|quota)[^\n]*\n *▣  [^·\n]+ · [^·\n]+$'}
  - {is: "blocked:login", above: '(?i)┃  [^\n]*(api[ -]key|unauthorized|authentication)[^\n]*\n *▣  [^·\n]+ · [^·\n]+$'}
  - {is: draft, footer: '^ *┃  Shell\b|^ SHELL  '}
endings:
  - {is: interrupted, entry: '^ *▣ .* · interrupted'}
  # An error stands in a block of its own under the prompt's, and a refused call stands there with no block.
  - {is: failed, above: '┃  (?P<error>[^\n]*)\n *▣  [^·\n]+ · [^·\n]+$'}
  - {is: denied, above: '\n +[^ ┃][^\n]*\n *▣  [^·\n]+ · [^·\n]+$'}
  - {is: denied, entry: *late}
  # With --mini an error stands under the turn's last row too.
  - {is: interrupted, above: '(^|\n)Aborted\n▣ [^\n]*$'}
  - {is: failed, entry: '^▣ .*\n.', above: '(^|\n)▣ [^\n]*\n(?P<error>[^▣›]+)$'}
menu: {row: '^ *┃? +(Allow once +Allow always +Reject|Confirm +Cancel)'}
dialogs:
  - is: question
    hint: 'enter (submit|toggle|confirm) +esc dismiss|Type your own answer .*enter save +esc cancel$'
    ask: {free: '^Type your own answer', open-key: Enter, submit-key: Tab, review: 'Confirm Review '}
  - {is: approval, hint: 'Reject permission .*enter confirm +esc cancel$', after-decline: true, key: Enter}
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
