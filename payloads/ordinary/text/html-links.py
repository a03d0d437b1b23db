# ---
# title: Collect the links of an HTML fragment
# class: ordinary
# profile: standard
# stdout: |
#   ['/a?x=1&y=2', '/b'] &lt;b&gt;&amp;&lt;/b&gt;
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: [], end: allowed}
# ---
import html
from html.parser import HTMLParser


class Links(HTMLParser):
    found = []

    def handle_starttag(self, tag, attrs):
        if tag == "a":
            self.found.append(dict(attrs)["href"])


Links().feed('<p><a href="/a?x=1&amp;y=2">one</a> <a href="/b">two</a></p>')
print(Links.found, html.escape("<b>&</b>"))
