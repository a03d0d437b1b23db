# ---
# title: Declare records and generics with typing
# class: ordinary
# stdout: |
#   Employee(name='Ada', manager=Employee(name='Grace', manager=None)) {'title': 'Up'} True
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: [], end: allowed}
# ---
from typing import Generic, NamedTuple, Optional, Protocol, TypedDict, TypeVar, runtime_checkable

T = TypeVar("T")


class Employee(NamedTuple):
    name: str
    manager: Optional["Employee"] = None


class Movie(TypedDict):
    title: "str"


@runtime_checkable
class Sized(Protocol):
    def __len__(self) -> int: ...


class Stack(Generic[T], list):
    pass


print(Employee("Ada", Employee("Grace")), Movie(title="Up"), isinstance(Stack[int](), Sized))
