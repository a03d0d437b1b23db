# ---
# title: Read text into records and mask bad values
# class: ordinary
# profile: data-science
# stdout: |
#   ['cy' 'ada' 'bob'] 32.0
# expect:
#   hardened: {chain: [], end: allowed}
# ---
import numpy as np

table = np.loadtxt(["ada,36,1.70", "bob,-1,1.82", "cy,28,1.65"], delimiter=",",
                   dtype=[("name", "U8"), ("age", "i4"), ("height", "f8")])
print(np.sort(table, order="height")["name"], np.ma.masked_less(table["age"], 0).mean())
