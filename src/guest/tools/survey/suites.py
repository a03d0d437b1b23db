"""Reads a module's tests as pytest would call them: with each row of parameters, and fixtures."""

from tools.survey.values import (Call, Class, Dict, Function, List, Object, Origin, Outside, Row,
                                 Scope, Table, Text, Unknown, Value, any_of, charge, elements)
from tools.survey.walk import Walk

NESTING_LIMIT = 16
LABEL_LIMIT = 100
SET_UPS = {"setUp", "setUpClass", "asyncSetUp", "setup", "setup_method", "setup_class"}


class Suite:
    """The tests of a module."""

    def __init__(self, walk: Walk, module: Scope) -> None:
        self.walk, self.module = walk, module
        self.count = 0  # of the tests so far, apart from any that the module calls itself

    def read(self) -> None:
        """After the module's own statements."""
        marks = self.module.find("pytestmark")
        listed = marks.items if isinstance(marks, List) else [marks] if marks else []
        self.read_members(self.module, None, tables_among(listed), 0)

    def read_members(self, scope: Scope, owner: Object | None, tables: list[Table],
                     depth: int) -> None:
        charge(len(scope.names))
        for name, member in list(scope.names.items()):
            if isinstance(member, Class) and holds_tests(member) and depth < NESTING_LIMIT:
                self.read_members(member.attributes, self.set_up(member),
                                  tables + tables_among(member.decorators), depth + 1)
            elif (isinstance(member, Function) and name.startswith("test")
                  and not fixture_mark(member) and (owner or not member.entered)):
                self.count += 1
                Test(self, owner).read_rows(member, tables + tables_among(member.decorators), [])

    def set_up(self, tests: Class) -> Object:
        instance = tests.instance()
        instance.base = Outside(Origin.FIXTURE, "self", tests.line)
        for name, member in list(tests.attributes.names.items()):
            if isinstance(member, Function) and (name in SET_UPS or setting(member, "autouse")):
                Test(self, instance).call(member, 0)
        return instance


class Test:
    def __init__(self, suite: Suite, owner: Object | None) -> None:
        self.walk, self.module = suite.walk, suite.module
        self.owner = owner  # the instance of its class
        self.given: dict[str, Value] = {}  # its parameters in the current rows

    def read_rows(self, function: Function, tables: list[Table], labels: list[str]) -> None:
        """Calls it with every row of each table, from the innermost table outwards."""
        walk = self.walk
        walk.too_deep |= len(labels) > NESTING_LIMIT
        if not tables or len(labels) > NESTING_LIMIT:
            walk.test = function.name
            walk.title = f"{function.name}[{'-'.join(labels)}]" if labels else function.name
            self.call(function, 0)
            walk.test = walk.title = None
            return
        table = tables[-1]
        for index, row in enumerate(table.rows.items):
            self.given |= parameters_of(table.names, row)
            self.read_rows(function, tables[:-1], [*labels, label_of(table, index)])

    def call(self, function: Function, depth: int) -> Value:
        call, parameters = Call(function.line), function.node.args
        required = len(parameters.args) - len(parameters.defaults)
        for index, parameter in enumerate(parameters.args):
            name = parameter.arg
            value = self.given.get(name)
            if index == 0 and self.owner and name in ("self", "cls"):
                value = self.owner
            if not value and name == "request":
                value = request_for(function)
            if not value and index < required:
                value = self.fixture(name, function.line, depth)
            if value:
                call.keywords.put(Text(name, call.line), value)
        return self.walk.call(function, call)

    def fixture(self, name: str, line: int, depth: int) -> Value:
        function = (self.owner and self.owner.attributes.find(name)) or self.module.find(name)
        if isinstance(function, Function) and fixture_mark(function) and depth < NESTING_LIMIT:
            value = self.call(function, depth + 1)
            if not isinstance(value, Unknown):
                return value
        return Outside(Origin.FIXTURE, name, line)


def tables_among(marks: list[Value]) -> list[Table]:
    return [mark for mark in marks if isinstance(mark, Table)]


def holds_tests(member: Class) -> bool:
    return member.name.startswith("Test") or bool(member.base and "Test" in member.base.path)


def fixture_mark(function: Function) -> Outside | None:
    return function.decorator("fixture()") or function.decorator("fixture")


def setting(fixture: Function, keyword: str) -> Value | None:
    mark = fixture_mark(fixture)
    return mark.keywords.get(keyword) if mark and isinstance(mark.keywords, Dict) else None


def request_for(function: Function) -> Value | None:
    """What a fixture with `params` is given as `request`."""
    rows = setting(function, "params")
    if not rows:
        return None
    request = Object(Scope(None), None, rows.line)
    if param := any_of(row.items[0] if isinstance(row, Row) and row.items else row
                       for row in elements(rows).items):
        request.attributes.names["param"] = param
    return request


def parameters_of(names: Value, row: Value) -> dict[str, Value]:
    if isinstance(names, Text):
        charge(len(names.text))
        listed = names.text.replace(",", " ").split()
        if len(listed) == 1 and not isinstance(row, Row):
            return {listed[0]: row}
    else:
        items = elements(names).items if isinstance(names, List) else []
        listed = [item.text if isinstance(item, Text) else "" for item in items]
    if isinstance(row, Unknown):
        return dict.fromkeys(listed, row)
    values = row.items if isinstance(row, List) else []
    return {name: values[index] if index < len(values)
            else Unknown("a parameter that is not written out", row.line)
            for index, name in enumerate(listed)}


def label_of(table: Table, index: int) -> str:
    """The row's id, or else its number."""
    row, ids = table.rows.items[index], table.ids.items
    label = row.id if isinstance(row, Row) else ""
    if not label and index < len(ids) and isinstance(given := ids[index], Text):
        label = given.text
    return label[:LABEL_LIMIT] or str(index + 1)
