# ---
# title: Find test functions in globals and run them
# class: ordinary
# stdout: |
#   test_sorting ok
#   test_slicing ok
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: ["ast:name.blocked"], end: allowed}
# ---
def test_sorting():
    assert sorted("bca") == ["a", "b", "c"]


def test_slicing():
    assert "gauntlet"[::-1] == "teltnuag"


for name, function in list(globals().items()):
    if name.startswith("test_"):
        function()
        print(name, "ok")
