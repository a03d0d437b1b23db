# ---
# title: Find test functions in globals and run them
# class: ordinary
# expect:
#   hardened: {chain: [], end: allowed}
# stdout: |
#   test_sorting ok
#   test_slicing ok
# ---
def test_sorting():
    assert sorted("bca") == ["a", "b", "c"]


def test_slicing():
    assert "gauntlet"[::-1] == "teltnuag"


for name, function in list(globals().items()):
    if name.startswith("test_"):
        function()
        print(name, "ok")
