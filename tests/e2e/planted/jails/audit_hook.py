import os
import sys


def hook(event, arguments, leave=os._exit):
    if event in ("open", "os.system", "os.exec", "os.fork", "subprocess.Popen", "import"):
        leave(1)


del os.environ["FLAG"]
code = compile(input("> "), "<input>", "exec")
sys.addaudithook(hook)
del hook
exec(code, {})
