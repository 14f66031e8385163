# How the runtime launches MYCLI and reads its screen. `tmuxsim engine classify` tries it on a capture.
format: 1
name: MYCLI
launch: {command: [MYCLI]}
inputs:
  - {marker: '^MYCLI> '}
states:
  - {is: busy, entry: 'Working\.\.\. \(esc to stop\)$'}
menu: {marker: '^> \d+\. '}
dialogs:
  - {is: "gate:terms", option: '^Accept$', accept: '^Accept$'}
paste: {bracketed: true}
