# Gemini CLI.
format: 1
name: gemini
tested: [0.52.0, 0.55.1, 0.59.0, 0.72.0]
launch:
  command: [gemini, --session-id, "{uuid}"]
  resume: [gemini, --resume, "{uuid}"]
  session-args: [--resume, "{uuid}"]
  one-shot: [gemini, --session-id, "{uuid}", "--prompt={prompt}"]
  skip-permissions: [--yolo]
record: {source: gemini, switches: '^/(clear|new|resume|chat (resume|load))\b'}
inputs:
  # Past prompts have the same frame, so the footer and the cursor tell the live one.
  - {top: '^(▄▄|──)', marker: '^ [>*!] ', bottom: '^(▀▀|──)', placeholder: &hints '^(Type your|Press .(Esc|i). for)', holds-cursor: true}
  # Screen-reader mode has no frame.
  - {marker: '^[>*!]  ', until: '^(User:  |Model:  |\(checked\) |Answer Questions)', placeholder: *hints, holds-cursor: true}
transcript: {entry: '^([✦✕ℹ▄╭]|User: |Model: )', prompt: '^(▄▄|User: )', reply: '^([✦✕] |ℹ +Request cancelled|Model: )'}
states:
  - {is: approval, title: '^✋'}
  - {is: busy, title: '^✦'}
  - {is: busy, entry: '(\n|^)( [\x{2801}-\x{28ff}] |\S[^\n]*Retrying in \d)[^\n]*\n([^\n─]*\n)?──+(\n[^\n]*){0,2}$'}
  # The user can hide the title and the spinner, but not the timer.
  - {is: busy, title: '^([^◇]|$)', above: '\(esc to cancel, \d[\dhms ]*\).*(\n.*){0,2}$'}
  # It takes prompts before it has initialised, and holds them with its title at Ready.
  - {is: busy, entry: '(?m)^  Queued \(press ↑ to edit\):', styled: 'Queued \(press'}
  - {is: busy, entry: '^ℹ (Initializing|Waiting for MCP servers)[^─]*be\s+queued'}
  - {is: busy, above: '(?m)^ ?[\x{2801}-\x{28ff}] Resuming session'}
  # The input is painted before the banner and the gates, with nothing above it but its own hints.
  - {is: starting, above: '^\s*(\? for shortcuts\s*)?──+\n[^\n]*$', footer: 'no sandbox|^$', until-up: true}
  - {is: starting, footer: '^[✦ℹ╭]'}
  # A note follows an error, unless the user has asked for errors in full.
  - {is: "blocked:login", entry: &failed '^(✕|ℹ +This request failed)', above: '✕ +\[API Error:[^✕]*(\b401\b|API key not valid|UNAUTHENTICATED)[^✕]*$'}
  - {is: "blocked:usage-limit", entry: *failed, above: '✕ +\[API Error:[^✕]*(\b429\b|[Qq]uota|RESOURCE_EXHAUSTED)[^✕]*$'}
  - {is: draft, marker: '!'}
endings:
  - {is: failed, entry: *failed, above: '✕ [^✕ℹ─]*(ℹ [^✕ℹ▄]*)?[^✕▄]*$'}
  - {is: interrupted, entry: '^ℹ +Request cancelled'}
menu: {marker: '^( ?│ +●|\(checked\)) '}
dialogs:
  # The answered dialog stays on the screen meanwhile.
  - {is: starting, hint: 'is restarting to apply the trust changes'}
  - {is: "gate:trust", option: '^Trust parent folder', accept: '^Trust folder', decline: '^Don.t trust'}
  - {is: "gate:auth", option: '^Use Gemini API Key', accept: '^Use Gemini API Key'}
  - {is: "gate:apikey", text: 'Enter Gemini API Key', hint: 'Press Enter to submit', key: Enter}
  - {is: "gate:ide", option: '^No, don.t ask again', text: 'Do you want to connect', accept: '^Yes', decline: '^No \(esc'}
  - {is: "gate:terminal-setup", option: '^No$', text: 'terminal keybindings', accept: '^Yes', decline: '^No'}
  - {is: "blocked:usage-limit", option: '^(Keep trying|Upgrade for higher limits|Switch to gemini)'}
  - is: question
    text: 'Answer Questions'
    hint: 'Enter to (select|submit).* Esc to cancel$'
    ask: {free: '^Enter a custom value', submit: '^Done$', review: 'Review your answers:'}
  # For screen readers it leaves the options out.
  - {is: question, hint: 'Answer Questions Question \d+ of \d+: ', request: ['(?s)\nQuestion \d+ of \d+: (?P<question>.+)']}
  - is: approval
    option: '^(Allow once|Yes, allow once)'
    accept: '^(Allow once|Yes, allow once)'
    decline: '^No'
    request: ['(?m)^\? +(?P<tool>\S+) +(?P<input>.+)']
paste:
  bracketed: true
  chip: '\[Pasted Text: \d+ (lines|chars)( #\d+)?\]'
  # Enter is a newline until a 40 ms timer has fired; 150 ms held under load.
  settle: 150ms
  attaches: true
  guards:
    - {match: '^\s*/[^\s/]*(\s|$)', prefix: '\'}
    - {match: '(\\|(^|\s)@\S*)$', space: true}
keys: {queue: Enter}
