# OpenCode 1.19.5.
format: 1
name: opencode
launch:
  command: [opencode]
  resume-args: [--continue]
  one-shot: [opencode, run, --, "{prompt}"]
  skip-permissions: [--auto]
inputs:
  # The box's last row names the agent and model. Wide panes have a side bar beside it.
  - top: '^ *([^ ┃]|$)'
    marker: '^ *┃ {2}'
    indent: '^ *┃'
    bottom: '^ *╹▀+'
    label-rows: 1
    clip: true
    placeholder: '^(Ask anything|Run a command)'
    holds-cursor: true
transcript: {entry: '^ *(┃|▣)', prompt: '^ *┃', reply: '^ *▣ .* · (\d[\d.]*m?s|\d+m \d+s|interrupted)'}
states:
  - {is: busy, footer: '(?m)^ *[■⬝]{3}|esc (again to )?interrupt'}
  # Nothing marks an error but its words, and the missing duration under it.
  - {is: "blocked:usage-limit", above: '(?i)┃  [^\n]*(usage limit|rate limit|quota)[^\n]*\n *▣  [^·\n]+ · [^·\n]+$'}
  - {is: "blocked:login", above: '(?i)┃  [^\n]*(api[ -]key|unauthorized|authentication)[^\n]*\n *▣  [^·\n]+ · [^·\n]+$'}
  - {is: draft, footer: '^ *┃  Shell\b'}
menu: {row: '^ *┃ +(Allow once +Allow always +Reject|Confirm +Cancel)'}
dialogs:
  - {is: approval, option: '^(Allow once|Confirm)$'}
paste:
  bracketed: true
  chip: '\[Pasted ~\d+ lines?\]'
  # It puts a space after the chip, which would be sent along.
  after-chip: BSpace
  guards:
    - {match: '^/[^\s/]*(\s|$)', prefix: " "}
    # Its completions would open on top of the box and hide the text, so the space goes in the paste.
    - {match: '(^|\s)@\S*$', suffix: " "}
keys: {queue: Enter}
