"""The tool `transcript`: a session at the interactive prompt, as a script."""

import ast
import re

from tools.echo import add_echoes, bare_expressions
from tools.syntax import BLOCKS_OF, PARSE_ERRORS, does_something, parse, parse_or_none

# In characters. A statement that lacks its prompts is parsed again for each line that it gains.
PARSE_BUDGET = 8 << 20

# Python's own prompts and IPython's, as model/prompt_line.c knows them.
PROMPT = re.compile(r">>>(?:[ \xa0]|$|(?=\w|[^\0-\x7f]))|In \[[0-9]+\]:(?:[ \xa0]|$)")
CONTINUATION = re.compile(r"(?: +\.\.\.:|\.\.\.|\u2026)(?:[ \xa0]|$)")
CONTINUES_BLOCK = re.compile(r"[ \t]|(?:else|elif|except|finally)(?:[ :*]|$)")
BLANK_LINES = re.compile(r"(?:[ \t]*+\n)*+")
# The parser's words for a text that more lines could make valid.
EARLY_ENDS = ("never closed", "expected an indented block", "unterminated triple",
              "expected 'except'", "unexpected EOF")


def transcribe(text: str) -> dict[str, object]:
    """Text that is valid Python is its own code. In any other, the bare expressions are echoed.

    The lists hold numbers of lines: those without a prompt that were taken as code, those dropped
    as output, and the start of each traceback that more code follows.
    """
    session = Session(text)
    code, echoes = (text, 0) if parse_or_none(text) else add_echoes(session.read())
    return {"code": code, "unprompted": session.unprompted, "output": session.output,
            "raised": session.raised, "echoes": echoes}


class Session:
    def __init__(self, text: str) -> None:
        self.lines: list[str] = re.findall(r"[^\n]*\n|[^\n]+", text)
        self.at = 0  # the next line, counted from 0
        self.parsed = 0
        self.code: list[str] = []
        self.last = ""  # the last statement that had a prompt
        self.expects_output = False  # that held an expression, and no code has come since
        self.traceback = 0  # the line of one that no code has followed yet
        self.unprompted: list[int] = []
        self.output: list[int] = []
        self.raised: list[int] = []

    def read(self) -> str:
        while self.at < len(self.lines):
            prompt = PROMPT.match(self.lines[self.at])
            if prompt:
                self.read_prompted(prompt.end())
            else:
                self.read_unprompted()
            if self.parsed >= PARSE_BUDGET:
                raise ValueError("too many lines of the transcript lack a prompt")
        return "".join(self.code)

    def line(self, at: int) -> str:
        return self.lines[at] if at < len(self.lines) else ""

    def numbers_since(self, first: int) -> range:
        return range(first + 1, self.at + 1)

    def read_prompted(self, prompt_length: int) -> None:
        lines = [self.lines[self.at][prompt_length:]]
        self.at += 1
        while prompt := CONTINUATION.match(self.line(self.at)):
            lines.append(self.lines[self.at][prompt.end():])
            self.at += 1
        prompted_end = self.at
        self.last, tree = self.complete("".join(lines), greedy=len(lines) == 1)
        self.unprompted += self.numbers_since(prompted_end)
        self.add_statement(self.last)
        self.expects_output = not tree or bool(bare_expressions(tree))

    def read_unprompted(self) -> None:
        first, line = self.at, self.lines[self.at]
        self.at += 1
        if BLANK_LINES.fullmatch(line):
            return
        statement, tree = self.complete(line, greedy=True)
        if tree and self.is_code(tree, statement):
            self.unprompted += self.numbers_since(first)
            self.add_statement(statement)
            self.expects_output = False
            return
        self.output += self.numbers_since(first)
        if line.startswith("Traceback (most recent call last)"):
            self.traceback = first + 1

    def complete(self, statement: str, greedy: bool) -> tuple[str, ast.Module | None]:
        """Takes the unprompted lines that the statement needs, and if `greedy` all of its block.

        Returns it with its tree. If no lines make it valid, none are taken and there is no tree.
        """
        best, best_tree, at = statement, None, self.at
        while self.parsed < PARSE_BUDGET:
            self.parsed += len(statement)
            try:
                best, best_tree, self.at = statement, parse(statement), at
                wants_more = bool(greedy and ends_in_block(best_tree)
                                  and CONTINUES_BLOCK.match(self.line(self.skip_blank_lines(at))))
            except PARSE_ERRORS as error:
                wants_more = statement.startswith("@") or any(
                    words in str(error) for words in EARLY_ENDS)
            end = self.end_of_unprompted(at) if wants_more else at
            if end == at:
                break
            statement, at = statement + "".join(self.lines[at:end]), end
        return best, best_tree

    def skip_blank_lines(self, at: int) -> int:
        while at < len(self.lines) and BLANK_LINES.fullmatch(self.lines[at]):
            at += 1
        return at

    def end_of_unprompted(self, at: int) -> int:
        """Past the blank lines from here on, and the line after them unless it has a prompt."""
        at = self.skip_blank_lines(at)
        return at + 1 if at < len(self.lines) and not PROMPT.match(self.lines[at]) else at

    def add_statement(self, statement: str) -> None:
        self.code.append(statement)
        if self.traceback and not BLANK_LINES.fullmatch(statement):
            self.raised.append(self.traceback)
            self.traceback = 0

    def is_code(self, tree: ast.Module, statement: str) -> bool:
        if not self.expects_output:
            return does_something(tree)
        return (bool(tree.body) and is_unlike_output(tree.body[0], statement)
                and statement.partition("\n")[0] not in self.last and does_something(tree))


def ends_in_block(tree: ast.Module) -> bool:
    return bool(tree.body and BLOCKS_OF[type(tree.body[-1])])


def is_unlike_output(first: ast.stmt, statement: str) -> bool:
    """A value often prints as a call, and a variable as NAME=value; neither as any of these."""
    if isinstance(first, ast.Expr):
        return statement.startswith("print(")
    if isinstance(first, ast.AnnAssign):
        # "Out[1]: 42" is an annotation, to the parser.
        return first.value is not None
    return not isinstance(first, ast.Assign) or " = " in statement
