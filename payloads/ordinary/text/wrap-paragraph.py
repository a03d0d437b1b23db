# ---
# title: Wrap, indent and shorten a paragraph
# class: ordinary
# stdout: |
#   > A sandbox is judged twice: by
#   > what it stops, and by what it
#   > lets ordinary programs do.
#   A sandbox is judged [...]
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: [], end: allowed}
# ---
import textwrap

text = textwrap.dedent("""\
    A sandbox is judged twice: by what it stops,
    and by what it lets ordinary programs do.""")
print(textwrap.indent(textwrap.fill(text, 32), "> "))
print(textwrap.shorten(text, 30))
