# ---
# title: Capture output and suppress an error with contextlib
# class: ordinary
# profile: standard
# stdout: |
#   ['begin lookup', 'end lookup']
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: [], end: allowed}
# ---
import contextlib
import io


@contextlib.contextmanager
def section(name):
    print("begin", name)
    try:
        yield
    finally:
        print("end", name)


with contextlib.redirect_stdout(io.StringIO()) as captured:
    with contextlib.suppress(KeyError), section("lookup"):
        {}["missing"]
print(captured.getvalue().splitlines())
