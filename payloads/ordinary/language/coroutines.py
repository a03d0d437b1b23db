# ---
# title: Drive coroutines by hand
# class: ordinary
# stdout: |
#   a 0
#   b 0
#   a 1
# expect:
#   hardened: {chain: [], end: allowed}
#   reference: {chain: [], end: allowed}
# ---
class Pause:
    def __await__(self):
        yield


async def worker(name, steps):
    for step in range(steps):
        print(name, step)
        await Pause()


tasks = [worker("a", 2), worker("b", 1)]
while tasks:
    task = tasks.pop(0)
    try:
        task.send(None)
        tasks.append(task)
    except StopIteration:
        pass
