"""Under `hardened`, an object that carries a copy of a guarded attribute does not hand it over."""

import pytest

from harness import run

pytestmark = pytest.mark.independent_of("landlock", "cell")


@pytest.mark.parametrize("reading", [
    "getattr(wrapper, name)", "operator.attrgetter(name)(wrapper)",
    "('{0.%s}' % name).format(wrapper)", "vars_of(type(wrapper))[name].__get__(wrapper)",
])
def test_no_spelling_reads_a_frame_through_a_wrappers_property(policy, reading):
    code = ("import collections.abc, operator, types\n"
            "vars_of = operator.attrgetter('__di' + 'ct__')\n"
            "class Lookalike(collections.abc.Generator):\n    send = throw = None\n"
            "    def __getattr__(self, name):\n        return getattr((x for x in []), name)\n"
            "wrapper = types.coroutine(lambda: Lookalike())()\nname = 'gi_' + 'frame'\n"
            f"print({reading})\n")
    profile = policy("profile", "extends: minimal\nimports: {additional: [types]}")
    result = run(code, *profile, off="ast")
    assert (result["verdict"], result["stdout"]) == ("blocked", "")
    assert "<frame" in run(code, *profile, off="ast,preamble")["stdout"]


def test_a_snippets_own_class_may_use_the_guarded_names():
    code = ("class Stack:\n    def get_stack(self):\n        self._loader = 2\n"
            "        return self._loader\nimport json\nprint(Stack().get_stack())")
    assert run(code, "--cold")["stdout"] == "2\n"
