# ---
# title: Fill an object with setattr and show it with vars
# class: ordinary
# stdout: |
#   {'retries': 3, 'region': 'eu'} False
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: ["ast:name.blocked"], end: allowed}
# ---
class Settings:
    def __init__(self, **values):
        for key, value in values.items():
            setattr(self, key, value)


settings = Settings(retries=3, debug=True, region="eu")
delattr(settings, "debug")
print(vars(settings), hasattr(settings, "debug"))
