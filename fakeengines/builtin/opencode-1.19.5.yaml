format: 1
name: opencode
version: 1.19.5
protocol: opencode
args:
  parser: yargs
  global: [-v --version, -h --help, --print-logs, --log-level (DEBUG|INFO|WARN|ERROR), --pure]
  takes: "[PROJECT]"
  flags: [-m --model MODEL, -c --continue, -s --session ID, --fork, --prompt TEXT, --agent NAME, --auto, --no-replay, --replay-limit N]
  hidden: &aliases --yolo --dangerously-skip-permissions --auto
  lacks: [
    --port PORT, --hostname HOST, --mdns, --mdns-domain NAME, --cors DOMAIN..., --mini,
    acp, agent, attach, completion, db, debug, github, import, models, plugin plug, pr, providers auth, serve, stats, uninstall,
    upgrade, web,
  ]
  files: [--dir, --file]
  subcommands:
    run:
      flags: [
        -m --model MODEL, -c --continue, -s --session ID, --fork, --agent NAME, --auto, --command NAME, --format (default|json),
        -f --file FILE..., --title TITLE, --dir DIR, --variant NAME, --thinking, --port PORT,
      ]
      hidden: *aliases
      lacks: [--attach URL, -p --password TEXT, -u --username NAME, -i --interactive]
    export: {takes: "[ID]", lacks: --sanitize}
    session: {takes: COMMAND}
    session list: {takes: none, flags: [-n --max-count N, --format (table|json)]}
    session delete: {takes: ID}
    mcp: {takes: COMMAND, lacks: [auth, debug, logout]}
    mcp add: {flags: [--url URL, --env PAIR..., --header PAIR...]}
    mcp list: {takes: none, aliases: ls}
facts:
  one-shot: {when: command=run}
  argument-prompt: [{when: one-shot --command, value: "/{--command} {args}"}, {when: one-shot, value: "{quoted-args}"}, {value: "{--prompt}"}]
  chdir: [{value: "{--dir}"}, {when: "!command", value: "{arg1}"}]
  unattended: {when: --auto}
  home: [{when: $XDG_DATA_HOME, value: "{$XDG_DATA_HOME}/opencode"}, {value: ~/.local/share/opencode}]
  config-error: {file: ~/.config/opencode/opencode.json, invalid: true}
  no-chips: {file: ~/.config/opencode/opencode.json, key: [experimental, disable_paste_summary], matches: "true"}
  main-repository: {file: "{folder}/.git", up: repository, matches: 'gitdir: (.*)/\.git/worktrees/'}
  resumed: [{when: "--continue", value: "{latest-session}"}, {when: "--session", value: "{--session}"}]
  directory: {file: "{cwd}"}
  session: [{when: resumed !--fork, value: "{resumed}"}, {value: "{fresh-session}"}]
  fresh-session: {value: "ses_{uuid|sha256|first:26}"}
styles:
  page: "#ffffff on #0a0a0a"
  panel: "on #141414"
  box: "on #1e1e1e"
  text: "#eeeeee"
  grey: "#808080"
  blue: "#5c9cf5"
  amber: "#f5a742"
  peach: "#fab283"
  bad: "#e06c75"
terminal:
  alternate: yes
  modes: [2031]
  mouse: [1000, 1002, 1003, 1006]
  title: "{if topic}OC | {topic|first:32}{else}OpenCode"
start: {flush: true}
dialogs:
  approval:
    state: approval
    menu:
      row: "{if selected}<#0a0a0a on amber> {option} </> {else} <grey>{option}</>  {blank}"
      wrap: true
      up: [Left, h]
      down: [Right, l, Tab]
    screen: <page>  {>approval-page}  </>
    options:
      - {label: Allow once, do: approve}
      - {label: Allow always, do: [remember, approve]}
      - {label: Reject, keys: [Escape, C-c], do: decline}
  ask:
    state: question
    menu:
      row: |
        {if selected}<blue>{n}. {hang}{option}</>{else}<grey>{n}.</> <text>{hang}{option}</>
        {if !takes-text}   <grey>{hang}{option}</>
      wrap: true
      digits: confirm
    screen: <page>  {>ask-page}  </>
    options:
      - {label: Type your own answer, typed: true, do: answer}
    keys: {key: [Escape, C-c], choose: Escape, do: decline}
input:
  placeholder: '{if turns<1 !shell}Ask anything… "Fix broken tests"'
  placeholder-style: grey
  chip-style: "bold #0a0a0a on amber"
  trim: none
  collapse: {over: 150, over-lines: 2, unless: no-chips, trim: both, as: "[Pasted ~{lines} lines]", then: " "}
  burst: {chars: 1, gap: 5ms, for: 5ms}
overrides:
  # An Enter in the middle of a read takes effect after the rest of it.
  - {key: Enter, when: burst more, set: {late-enter: "yes"}}
  - {key: Enter, when: burst shell, do: shell}
  - {key: Enter, when: burst, do: submit}
keys:
  - {key: "!", when: "!shell !draft|burst", set: {shell: "yes"}}
  - {key: Enter, when: shell draft, say: "{>prompt}", do: shell}
  - {key: Enter, matches: '(^|\s)@\S+$', do: space}
  - {key: Enter, matches: '^/(exit|quit|q)(\s|$)', do: command, print: &farewell "\n  <bright-black>Session   </><bold>{topic|first:32}</>\n  <bright-black>Continue  </><bold>opencode -s {session}</>\n\n", exit: 0}
  - {key: Enter, matches: '^/(clear|new)(\s|$)', do: [command, forget, renew]}
  - {key: Tab, when: plan, set: {plan: ""}}
  - {key: Tab, set: {plan: "yes"}}
  - {key: Escape, when: shell, set: {shell: ""}}
  - {key: Escape, when: busy !armed=Escape, do: arm}
  - {key: C-c, when: draft, do: clear}
  - {key: [C-c, C-d], when: "!draft", print: *farewell, exit: 0}
turn: {retries: [429, 500, 502, 503]}
at:
  launch:
    - {when: --version, print: "{version}\n", exit: 0}
    - {when: --help, print: "{usage-text}", exit: 0}
    - {when: usage-error, print: "{usage-error}\n", exit: 1}
    - {when: lacked, do: unsupported}
    - {when: config-error, print: "Configuration is invalid at {$HOME}/.config/opencode/opencode.json\n↳ {config-error}\n", exit: 1}
    - {when: command=mcp-add !arg1, do: unsupported} # it asks for the rest
    - {when: command=mcp-list, do: check-servers}
    - {when: command !one-shot, do: report}
    - {when: arg1 !one-shot !directory, print: "<bold bright-red>Error: </>Failed to change directory to {cwd}\n", exit: 0}
    - {when: missing-file-flag=--dir, print: "<bold bright-red>Error: </>Failed to change directory to {cwd}\n", exit: 1}
    - {when: missing-file, print: "<bold bright-red>Error: </>File not found: {missing-file}\n", exit: 1}
    - {when: --fork !--continue !--session, print: "<bold bright-red>Error: </>--fork requires --continue or --session\n", exit: 1}
    - {when: resumed !known-session, print: "<bold bright-red>Error: </>Session not found\n", exit: 1}
  enter:
    - {after: 1ms, when: late-enter, set: {late-enter: ""}, do: submit}
  ready:
    - {when: one-shot !text, print: "<bold bright-red>Error: </>You must provide a message or a command\n", exit: 1}
screens:
  main: <page>  {>page}  </>
  page: |
    {if turns<1 !shell}{>home}{else}{>session}
  home: |
    {gap}
    {fill}<bold text>                                 ▄     </>{fill}
    {fill}<grey>█▀▀█ █▀▀█ █▀▀█ █▀▀▄</> <bold text>█▀▀▀ █▀▀█ █▀▀█ █▀▀█</>{fill}
    {fill}<grey>█  █ █  █ █▀▀▀ █  █</> <bold text>█    █  █ █  █ █▀▀▀</>{fill}
    {fill}<grey>▀▀▀▀ █▀▀▀ ▀▀▀▀ ▀▀▀▀</> <bold text>▀▀▀▀ ▀▀▀▀ ▀▀▀▀ ▀▀▀▀</>{fill}


    {if cols>79} {end}{>box}
    {if cols>79} {end}{fill}<text>tab </><grey>agents</>  <text>ctrl+p </><grey>commands</>
    {>extra}
    {if rows<24}
    {if rows<24}
    {gap}
    <grey>{cwd|last:36}</>{fill}<grey>{version}</>
    {blank}
  session: |
    {>transcript}
    {if working}
    {if working}   <blue>▣ </> <text>Build</><grey> · mock-model</>
    {>queue}
    {gap}
    {>survey}

    {>box}
    {if working} <#21334b>{spin ⬝⬝⬝⬝⬝⬝⬝⬝|■■⬝⬝⬝⬝⬝⬝|⬝⬝■■■⬝⬝⬝|⬝⬝⬝⬝⬝■■■}</>{if retrying} <bad>status {error} [retrying in 1s attempt #2]</>{fill}{else}  {end}<text>esc </><grey>{if armed=Escape}again to {end}interrupt</>{if !retrying}{fill}{if cols>59}<grey>14</>  {end}<text>ctrl+p </><grey>commands</>
    {if !working} <grey>{cwd|last:24}</>{fill}{if shell}<text>esc </><grey>exit shell mode</>{else}<grey>14</>  <text>ctrl+p </><grey>commands</>
    {>extra}
    {blank}
  box: |
    {if shell}<peach>┃</>{else}<blue>┃</>{end}<box>  {>box-text}  </>
    {if shell}<peach>╹</>{else}<blue>╹</>{end}<#1e1e1e>{fill ▀}</>
  box-text: |

    <text>{input}</>

    {if shell}<peach>Shell</>{else}<blue>{if plan}Plan{else}Build{end}{if unattended} auto{end}</> <grey>·</> <text>mock-model</> <grey>Mock</>
  approval-page: |
    {>transcript}

       <amber>$ {hang}{tool}</>

       <blue>▣ </> <text>Build</><grey> · mock-model</>
    {gap}

    <panel><amber>┃</>  {>approval-text}  </>
    <amber panel>┃</><box>  {>approval-menu}{fill}</>
    {blank}
  ask-page: |
    {>transcript}
    {gap}

    <panel><blue>┃</>  {>ask-text}  </>
    {blank}
  ask-text: |

    <text>{tool}</>

    {>menu}

    <text>↑↓ </><grey>select</>  <text>enter </><grey>submit</>  <text>esc </><grey>dismiss</>
    {blank}
  approval-text: |

    <amber>△</> <text>Permission required</>
      <grey>#</> <text>Shell command</>

    <text>$ {hang}{tool}</>
    {blank}
  approval-menu: |

    {menu}{if cols>79}<text>ctrl+f </><grey>fullscreen</>  <text>⇆ </><grey>select</>  <text>enter </><grey>confirm</>{end}{fill}{cursor}
    {if cols<80}
    {if cols<80}<text>ctrl+f </><grey>fullscreen</>  <text>⇆ </><grey>select</>  <text>enter </><grey>confirm</>
    {blank}
  quote: |

    <text>{text}</>
    {blank}
  prompt: |

    <blue>┃</><panel>  {>quote}  </>
  queued: |

    <blue>┃</><panel>  {>queued-text}  </>
  queued-text: |

    <text>{text}</>
    <bold #0a0a0a on blue> QUEUED </>
    {blank}
  reply: |2

       <text>{text}</>
  tool: |2

       <grey>$ {hang}{text}</>
  done: |2

       <blue>▣ </> <text>Build</><grey> · mock-model · {elapsed-ms}ms</>
  interrupted: |2

       <grey>▣ </> <text>Build</><grey> · mock-model · interrupted</>
  error: |

    <panel><bad>┃</>  {>failure}  </>

       <blue>▣ </> <text>Build</><grey> · mock-model</>
  failure: |

    <grey>{if error=429}The usage limit has been reached{else}{if error=401}Invalid API key{else}the request failed{end}{end}</>
    {blank}
  limit: "{>error}"
  result: "" # the protocol prints it
