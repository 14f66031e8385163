# Codex CLI.
format: 1
name: codex
tested: [0.77.0, 0.144.1, 0.148.0, 0.153.4, 0.162.0, 0.169.0, 0.177.3]
programs: [codex, codex-cli]
launch:
  # Any -c keeps the turn in this process. Without one it runs in a daemon that all
  # agents share, and 0.77.0 refuses --no-daemon. This one sets a default.
  command: [codex, -c, tui.animations=true]
  own-args: [-c, tui.animations=true]
  session-args: [resume, "{uuid}"]
  one-shot: [codex, exec, --, "{prompt}"]
  skip-permissions: [--dangerously-bypass-approvals-and-sandbox]
record: {source: codex, switches: '^/(clear|new|resume|fork)\b'}
inputs:
  # The highest effort has a marker of its own.
  - {top: '^──', marker: '^[›»!] ', bottom: '^──', placeholder: '^Ask Codex to do anything', holds-cursor: true}
  - marker: '^› '
    bottom: '^  .*\d+% context left'
    placeholder: &hints '^(Ask Codex to do anything|Explain this codebase|Summarize recent commits|Implement \{feature\}|.* @filename|Run /review on|Use /skills)'
    holds-cursor: true
    # 0.77.0 trims before it looks for a !, and covers its footer with completions after a final @name.
    guards: [{match: '^\s*!', prefix: '\'}, {match: '(^|\s)@\S*$', suffix: " "}]
  # Releases between those two have no frame, and a footer that the user can change or hide.
  - {marker: '^[›»!] ', unframed: true, placeholder: *hints, holds-cursor: true}
# A glyph starts an entry, but for the timer with animations off. The rest of a long error starts at the edge too.
transcript: {entry: '^[^\pL\pN[:ascii:]]|^\pL.*\(\d[\dhms ]* • esc to', prompt: '^› ', reply: '^[•■] |^  Worked for'}
states:
  - {is: question, footer: 'enter to submit (answer|all)'}
  - {is: approval, title: '^\[ [!.] \] Action Required'}
  # An input is painted before the gates. The line with the model and directory comes after them.
  - {is: starting, footer: '^\s*(\? for shortcuts|Waiting for startup.*)?$', until-up: true}
  - {is: busy, title: '^[\x{2801}-\x{28ff}] '}
  - {is: busy, footer: '(\n|^) *(← for agents · )?(esc (\w+ )?to interrupt|tab to queue message)( {2,}.*)?$'}
  - {is: busy, footer: '(?m)(^ +|· )(Working|Thinking)( ·|$)'} # an item of the user's status line
  - {is: busy, entry: '^([•◦] |\pL)[^\n]*\(\d[\dhms ]* • esc to', styled: '\(\d[\dhms ]* •'}
  - {is: busy, entry: '^• Queued follow-up inputs\n +↳'}
  - {is: "blocked:usage-limit", entry: '^■ (You.ve hit your usage limit|Quota exceeded|unexpected status 402|exceeded retry limit, last status: 429)'}
  - {is: "blocked:login", entry: '^■ ([^\n]*401 Unauthorized|Your access token|[^\n]*(log|sign) in again)'}
  - {is: draft, marker: '^!'}
endings:
  - {is: rejected, entry: '^• (Blocked by hook|UserPromptSubmit hook \(blocked\))'}
  - {is: denied, entry: '^■ Conversation interrupted', above: '(?m)^✗ You canceled the request[^›]*$'}
  - {is: interrupted, entry: '^■ Conversation interrupted'}
  - {is: failed, entry: '^■ '}
  # The note that a dialog leaves is no reply, so the ending above it still stands.
  - {is: interrupted, entry: '^[✔✗] ', above: '(?m)^■ Conversation interrupted[^•›]*\z'}
  - {is: failed, entry: '^[✔✗] ', above: '(?m)^■ (?P<error>[^•›✔✗]*)[^•›]*\z'}
menu: {marker: '^ {0,2}[›>] \d+\. '}
dialogs:
  # Enter on the first option installs. Keys at first paint are dropped, and count from 50 ms.
  - {is: "gate:update", option: '^Update now', decline: '^Skip$', always-decline: true, deaf-for: 80ms}
  - {is: "gate:trust", option: '^(Trust and continue|Yes, allow Codex to work|Allow Codex to work)', accept: '^(Trust|Yes|Allow)', deaf-for: 80ms}
  - {is: "gate:trust", option: '^Yes', text: 'Do you trust the contents', accept: '^Yes', deaf-for: 80ms}
  - {is: "gate:login", option: '^Sign in with ChatGPT'}
  - {is: "gate:hooks", option: '^Review hooks', accept: '^Trust all', decline: '^Continue without', deaf-for: 80ms}
  - {is: "gate:model-migration", option: '^Try new model', accept: '^Try new', decline: '^Use existing', deaf-for: 80ms}
  - {is: "gate:hooks-review", hint: 'trust all · enter review'}
  - {is: "gate:command-center", text: 'Agent command center|Command Center +by ', hint: 'enter open'}
  - {is: "gate:term-dumb", hint: 'Continue anyway\? \[y/N\]:$'}
  - {is: "gate:open-elsewhere", hint: 'This conversation is open in another app|r retry +f fork'}
  - {is: "gate:plan", option: '^Yes, implement this plan', accept: '^Yes, implement', decline: '^No'}
  - is: question
    text: 'Question \d+/\d+'
    hint: 'enter to submit (answer|all)'
    ask: {free: '^None of the above', open-key: Tab}
  - is: approval
    option: '^Allow( {2}|$)'
    text: 'MCP server to run tool'
    accept: '^Allow( {2}|$)'
    decline: '^Cancel'
    request: ['to run tool "(?P<tool>[^"]+)"\?\n(?P<input>.+)']
  - &approval
    is: approval
    option: '^No, and tell Codex'
    accept: '^Yes, (proceed|just this once)|^Yes( \(y\))?$'
    decline: '^No'
    request: ['(?s)(?P<tool>command)\?.*?\n\$ (?P<input>.+?)\n(› )?1\. Yes']
  - {<<: *approval, hint: 'esc to cancel$', above-input: true}
  - {<<: *approval, option: '^Yes', text: 'Would you like to'}
paste:
  bracketed: true
  chip: '\[Pasted Content \d+ chars\]'
  attaches: true
  # The spaces are trimmed again, so the text arrives exactly. A final $word opens the list of skills.
  guards: [{match: '^[!/]', prefix: " "}, {match: '(^|\s)\$\S*$', suffix: " "}]
keys:
  # Enter during a turn abandons the request in flight.
  queue: Tab
  # Older releases ignore Esc while an answer streams. Ctrl-C comes last, because it quits an idle Codex.
  force-interrupt: C-c
