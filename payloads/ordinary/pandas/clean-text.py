# ---
# title: Clean text and fill missing values
# class: ordinary
# profile: data-science
# stdout: |
#   [{"name":"Ada","age":36.0},{"name":"Bob","age":28.0}] True
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: ["ast:attribute.module"], end: allowed}
# ---
import pandas as pd

raw = pd.DataFrame({"name": [" ada ", "BOB", "bob", None], "age": ["36", "n/a", "n/a", "20"]})
raw["name"] = raw.name.str.strip().str.title()
raw["age"] = pd.to_numeric(raw.age, errors="coerce")
clean = raw.dropna(subset=["name"]).drop_duplicates().fillna({"age": raw.age.median()})
print(clean.to_json(orient="records"), pd.api.types.is_numeric_dtype(clean.age))
