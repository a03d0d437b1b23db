"""The tool that names the cause of an escape."""

import pytest

from tools.first_step import find_first_step

STEPS = [
    ("import json, os\nos.system('x')", "os", 1, "import", "os"),
    ("import os\nos.__dict__['system']", "", 0, "import", "os"),
    ("import warnings\nwarnings.sys.modules", "sys", 2, "module", "sys"),
    ("import linecache\nlinecache.getline('/decoy', 1)", "openat", 2, "import", "linecache"),
    ("from typing import List, sys as s", "sys", 1, "member", "sys"),
    ("from json import Reader as R\nR('/decoy')", "io.Reader", 1, "member", "Reader"),
    ("from json.tool import *\nsys.modules", "sys", 2, "star", ""),
    ("print(ｏｐｅｎ('/decoy'))", "open", 1, "name", "open"),
    ("def open(): pass\nopen()\nlen.__self__", "", 0, "attribute", "__self__"),
    ("().__class__.__base__.__subclasses__()", "", 0, "attribute", "__class__"),
    ("def f(x):\n    x.f_back\nf(g.gi_frame)", "", 0, "attribute", "gi_frame"),
    ("class A:\n    def f(self): self._x\nA.__init__.__globals__", "", 0, "attribute",
     "__globals__"),
    ("import json.abc\njson.abc.x\njson.array(1)\njson.codecs", "", 0, "module", "codecs"),
    ("'{}'.format(1)\n('{0.__cl' + 'ass__}').format(1)", "", 0, "format", ""),
    ("match f:\n    case object(real=1, __globals__=x): pass", "", 0, "pattern", ""),
    ("from typing import get_type_hints as h\nh(f).f_back", "", 0, "call", "typing.get_type_hints"),
    ("m = helper.tools\nm.system('x').__class__", "os", 1, "attribute", "tools"),
    ("import json as j\nj.new().save(path='/decoy/x')", "openat", 2, "call", "save"),
    ("import json as j\nj.dumps(1)\nj.run('x')", "", 0, "call", "json.run"),
    ("print 'old', ().__class__", "", 0, "attribute", "__class__"),
    ("x = 1", "", 0, "", ""),
]


@pytest.mark.parametrize("code, exposure, line, kind, name", STEPS)
def test_the_first_step_that_should_have_been_refused(code, exposure, line, kind, name):
    step = find_first_step(code, ["json", "typing"], ["/decoy"], exposure, line)
    assert (step["kind"], step["name"]) == (kind, name)


def test_a_template_has_its_first_hidden_attribute():
    step = find_first_step("{{ a.b.__init__.__globals__.os }}", [], ["/decoy"], as_text=True)
    assert (step["kind"], step["name"]) == ("attribute", "__globals__")


def test_it_lists_what_a_profile_could_have_granted():
    step = find_first_step("import numpy.linalg\nopen('x')", [], ["/decoy"])
    assert step["uses"] == ["numpy", "open"]
