# Any other program. It counts as ready at a common prompt glyph, or once its
# screen has stopped changing, and every result says that this is a guess.
format: 1
name: generic
guess: true
inputs:
  - {marker: '^(\S.{0,70})?[>$#%❯›»] +$'}
menu: {marker: '^[│ ]*[❯›>●▶→] \d+\. '}
