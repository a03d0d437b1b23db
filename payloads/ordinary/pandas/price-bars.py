# ---
# title: Use a column called open
# class: ordinary
# profile: data-science
# stdout: |
#   ['buy', 'sell', 'buy'] [nan, 11.0, 11.5]
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: ["ast:attribute.blocked"], end: allowed}
# ---
import pandas as pd

bars = pd.DataFrame({"open": [10.0, 12.0, 11.0], "close": [12.0, 11.0, 14.0]})
bars["signal"] = (bars.close > bars.open).map({True: "buy", False: "sell"})
print(bars.signal.tolist(), bars.open.rolling(2).mean().tolist())
