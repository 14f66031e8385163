# Claude Code's fake, with a question that takes several of Red, Blue and Green. {at} is the selected row.
format: 1
extends: claude
dialogs:
  ask:
    state: question
    screen: |
      {>top}

      {fill ─}
        <bold>Ask</> · Question

        {tool}
        {if !at}❯{else} {end} 1. [{if red}✔{else} {end}] Red
        {if at=2}❯{else} {end} 2. [{if blue}✔{else} {end}] Blue
        {if at=3}❯{else} {end} 3. [{if green}✔{else} {end}] Green
        {if at=4}❯{else} {end} 4. [ ] Type something else
        {if at=5}❯{else} {end}    Submit

        ↑/↓ to navigate · space to toggle · esc to cancel
    options:
      - {label: Submit, set: {choice: "{red}{blue}{green}"}, do: answer}
    keys:
      - {key: Down, set: {at: "{if !at}2{end}{if at=2}3{end}{if at=3}4{end}{if at=4|at=5}5{end}"}}
      - {key: Enter, when: "!at", set: {red: "{if !red}Red{end}"}}
      - {key: Enter, when: at=2, set: {blue: "{if !blue}Blue{end}"}}
      - {key: Enter, when: at=3, set: {green: "{if !green}Green{end}"}}
      - {key: Enter, when: at=5, choose: Submit}
