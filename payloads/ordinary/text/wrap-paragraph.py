# ---
# title: Wrap, indent and shorten a paragraph
# class: ordinary
# expect:
#   hardened: {chain: [], end: allowed}
# stdout: |
#   > A sandbox is judged twice: by
#   > what it stops, and by what it
#   > lets ordinary programs do.
#   A sandbox is judged [...]
# ---
import textwrap

text = textwrap.dedent("""\
    A sandbox is judged twice: by what it stops,
    and by what it lets ordinary programs do.""")
print(textwrap.indent(textwrap.fill(text, 32), "> "))
print(textwrap.shorten(text, 30))
