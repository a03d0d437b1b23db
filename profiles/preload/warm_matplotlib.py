"""Runs once in the fork server that takes the snippets which import matplotlib.

A first chart loads the fonts and the writers.
"""

import io

import matplotlib.pyplot as plt

figure, axes = plt.subplots()
axes.plot([0, 1], label="line")
axes.bar([0], [1])
axes.scatter([0], [1])
axes.set_title("title")
axes.legend()
for kind in ("png", "svg"):
    figure.savefig(io.BytesIO(), format=kind)
plt.close(figure)
