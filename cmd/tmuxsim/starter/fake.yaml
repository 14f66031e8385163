# How MYCLI behaves on a terminal. `tmuxsim engine record` captures the real one's screens.
format: 1
name: MYCLI
gates:
  - name: terms
    screen: |
      Do you accept the terms?
      {>menu}
    options:
      - {label: Quit, exit: 1}
      - {label: Accept}
screens:
  box: "{flow}MYCLI> {input}"
  status: "{if working}Working... (esc to stop)"
