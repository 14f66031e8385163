# How the runtime launches MYCLI and reads its screen. `tmuxsim engine classify` tries it on a capture.
format: 1
name: MYCLI
launch: {command: [MYCLI]}
inputs:
  # The lowest row that starts like this. A draft runs on from there to the screen's end.
  - {marker: '^MYCLI> ', until: '^Working'}
states:
  - {is: busy, entry: 'Working\.\.\. \(esc to stop\)$'}
menu: {marker: '^> \d+\. '}
dialogs:
  - {is: "gate:terms", option: '^Accept$', accept: '^Accept$'}
paste: {bracketed: true}
