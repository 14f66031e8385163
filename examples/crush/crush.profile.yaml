format: 1
name: crush
launch: {command: [crush], skip-permissions: [--yolo]}
inputs:
  - {top: '^$', marker: '^ (  >|:::) ', indent: '^ :::', label-rows: 1, bottom: '^ (\S.*ctrl\+[cp]|ERROR|WARN|INFO|OKAY)', holds-cursor: true}
transcript: {entry: '^ │ |^   ◇ |^ +ERROR ', prompt: '^ │ ', reply: '^   ◇ |^ +ERROR '}
states:
  - {is: busy, footer: 'esc (press again to )?cancel'}
endings:
  - {is: denied, entry: '^ +ERROR +user denied'}
  - {is: failed, entry: '^ +ERROR '}
menu: {row: '│ +(Allow .* Deny) +│'}
dialogs:
  - {is: approval, option: '^Allow$', accept: '^Allow$', decline: '^Deny$'}
paste: {bracketed: true, most-lines: 10, guards: []}
keys: {interrupt: [Escape, Escape]}
