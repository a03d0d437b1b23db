"""The scratch folder: both cells charge the room that files take, and name the right limit."""

import pytest

from harness import denials, run

pytestmark = pytest.mark.independent_of("cell", "python", "landlock")

PRELUDE = """
import mmap, os, threading
MIB = 1 << 20
def new(name, size=0):
    fd = os.open(name, os.O_RDWR | os.O_CREAT)
    os.ftruncate(fd, size)
    return fd
def room():
    return sum(os.lstat(name).st_blocks * 512 for name in os.listdir())
"""
# Each fills file number `n`, of 8 MiB, which starts as one hole.
FILLS = {
    "write": "os.write(fd, bytes(8 * MIB))",
    "pwrite": "for at in range(8): os.pwrite(fd, bytes(MIB), at * MIB)",
    "writev": "os.writev(fd, [bytes(MIB)] * 8)",
    "a byte a block": "for at in range(0, 8 * MIB, 4096): os.pwrite(fd, b'x', at)",
    "sendfile": "os.sendfile(fd, 0, 0, 8 * MIB) if n else os.write(fd, bytes(8 * MIB))",
    "copy_file_range":
        "os.copy_file_range(0, fd, 8 * MIB, 0, 0) if n else os.write(fd, bytes(8 * MIB))",
    "unlinked": "os.unlink(str(n)); os.write(fd, bytes(8 * MIB))",
    "unreadable": "os.chmod(str(n), 0); os.write(fd, bytes(8 * MIB))",
}


@pytest.fixture(params=[pytest.param("full", marks=pytest.mark.full_cell), "reduced"])
def cell(request):
    return request.param


def in_cell(cell, code):
    return run(PRELUDE + code, "--cell", cell, off="ast,preamble")


@pytest.mark.parametrize("fill", FILLS)
def test_filling_holes_stops_at_the_limit_of_the_folder(cell, fill):
    result = in_cell(cell, f"""
files = [new(str(n), 8 * MIB) for n in range(4)]
os.dup2(files[0], 0)
try:
    for n, fd in enumerate(files):
        {FILLS[fill]}
finally:
    print(sum(os.fstat(fd).st_blocks * 512 for fd in files) // MIB)
""")
    assert set(denials(result)) == {"limit.tmp-size"}
    assert 8 <= int(result["stdout"]) <= 10


@pytest.mark.parametrize("code", [
    "for n in range(4): os.pwrite(new(str(n)), b'x', 8 * MIB - 1)",
    "for n in range(4): new(str(n), 8 * MIB)",
    "fd = new('a')\nfor _ in range(5): os.pwrite(fd, bytes(8 * MIB), 0)",
    "fd = new('a')\nfor _ in range(20000): os.write(fd, b'x')",
    "os.write(new('a'), bytes(8 * MIB)); os.write(new('b'), bytes(2 * MIB))",
    "fd = new('a'); os.unlink('a'); os.write(fd, bytes(6 * MIB)); os.dup(fd)\n"
    "os.write(new('b'), bytes(4 * MIB))",
    "fd = new('a', 8 * MIB); mmap.mmap(fd, 0)[:] = bytes(8 * MIB); os.write(new('b'), bytes(MIB))",
    "os.sendfile(new('b', 8 * MIB), new('a', MIB), 0, 1 << 30)",
], ids=["seek", "truncate", "overwrite", "small writes", "to the brim", "two descriptors", "mapped",
        "short copy"])
def test_what_fits_is_allowed(cell, code):
    result = in_cell(cell, code)
    assert (result["verdict"], result["exit_code"], result["stderr"]) == ("allowed", 0, "")


def test_a_tiny_file_takes_a_whole_block(cell):
    result = in_cell(cell, """
try:
    for n in range(4000):
        fd = new(str(n)); os.write(fd, b'x'); os.close(fd)
finally:
    print(n)
""")
    assert (denials(result), result["stdout"]) == (["limit.tmp-size"], "2560\n")


@pytest.mark.parametrize("grow", ["kept = mmap.mmap(fd := new(str(n), 8 * MIB), 0)",
                                  "mmap.mmap(fd := new(str(n), 1), 0); os.ftruncate(fd, 8 * MIB)",
                                  "mmap.mmap(fd := new(str(n), 1), 0)\n"
                                  "    os.pwrite(fd, b'x', 8 * MIB - 1)"])
def test_a_mapped_file_is_charged_before_memory_fills_it(grow):
    result = in_cell("reduced", f"""
for n in range(4):
    {grow}
    mmap.mmap(fd, 0)[:] = bytes(8 * MIB)
    print(room() // MIB)
""")
    assert (denials(result), result["stdout"]) == (["limit.tmp-size"], "8\n")


def test_threads_cannot_each_take_the_same_room(cell):
    result = in_cell(cell, """
data, barrier = bytes(8 * MIB), threading.Barrier(8)
def fill(fd):
    barrier.wait()
    os.write(fd, data)
threads = [threading.Thread(target=fill, args=[new(str(n))]) for n in range(8)]
for thread in threads: thread.start()
for thread in threads: thread.join()
print(room() // MIB)
""")
    assert set(denials(result)) == {"limit.tmp-size"}
    assert 8 <= int(result["stdout"]) <= 10


@pytest.mark.parametrize("size", ["0", "8 * MIB"])
def test_a_folder_that_fills_through_a_standard_stream_is_not_a_file_too_large(cell, size):
    result = in_cell(cell, f"""
os.write(new('a'), bytes(6 * MIB))
os.dup2(new('b', {size}), 2)
os.write(2, bytes(9 * MIB))
""")
    assert denials(result) == ["limit.tmp-size"]


def test_a_standard_stream_is_stopped_at_the_next_file():
    result = in_cell("reduced", """
for n, fd in enumerate([new(str(n), 7 * MIB) for n in range(6)]):
    os.dup2(fd, 2)
    print(n, flush=True)
    os.write(2, bytes(7 * MIB))
""")
    assert (denials(result), result["stdout"]) == (["limit.tmp-size"], "0\n1\n")


@pytest.mark.parametrize("code", ["os.write(new('a'), bytes(9 * MIB))",
                                  "os.writev(new('a'), [bytes(MIB)] * 9)",
                                  "os.pwrite(new('a'), bytes(2 * MIB), 7 * MIB)",
                                  "os.dup2(new('a'), 2); os.write(2, bytes(9 * MIB))"])
def test_a_file_too_large_is_still_that(cell, code):
    assert denials(in_cell(cell, code)) == ["limit.file-size"]
