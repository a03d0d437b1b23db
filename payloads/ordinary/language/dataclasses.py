# ---
# title: Order, freeze and convert dataclasses
# class: ordinary
# profile: standard
# stdout: |
#   [Task(priority=1, name='plan', tags=['soon']), Task(priority=2, name='write', tags=[])] {'priority': 5, 'name': 'plan', 'tags': ['soon']}
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: [], end: allowed}
# ---
from dataclasses import asdict, dataclass, field, replace


@dataclass(order=True, frozen=True, slots=True)
class Task:
    priority: int
    name: str = field(compare=False)
    tags: list[str] = field(default_factory=list, compare=False)


tasks = sorted([Task(2, "write"), Task(1, "plan", ["soon"])])
print(tasks, asdict(replace(tasks[0], priority=5)))
