"""The tools, by the names under which the front end asks for them (engine/tool.h).

A tool takes a text, and its options as keywords. It returns what JSON can hold. If it lets the
parser's exception through, the front end hears that the text is not valid Python.
"""

import json
from collections.abc import Callable

from tools.edits.pages import list_edits
from tools.first_step import find_first_step
from tools.probes import list_probes
from tools.rewrites.respell import list_rewrites, respell
from tools.speller.check import check_techniques
from tools.speller.spell import spell
from tools.survey.summary import survey
from tools.transcript import transcribe
from tools.vector import find_vector

TOOLS: dict[str, Callable[..., object]] = {
    "check_techniques": check_techniques,
    "edits": list_edits,
    "first_step": find_first_step,
    "probes": list_probes,
    "respell": respell,
    "rewrites": list_rewrites,
    "spell": spell,
    "survey": survey,
    "transcript": transcribe,
    "vector": find_vector,
}


def answer(question: str, text: str) -> str:
    name, options = json.loads(question)
    return json.dumps(TOOLS[name](text, **options), ensure_ascii=False, separators=(",", ":"))
