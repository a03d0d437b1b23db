"""Small handouts, as folders and as archives."""

import io
import tarfile
import zipfile

JAIL = "#!/usr/local/bin/python3\nexec(input())\n"
PLACEHOLDER = "jail{the flag is on the server, not in here}\n"
DOCKERFILE = """\
FROM python@sha256:0123 AS app
FROM pwn.red/jail
COPY --from=app / /srv
COPY --chmod=755 main.py /srv/app/run
COPY flag.txt /srv/app/flag.txt
COPY tools/ /srv/app/tools/
ENV JAIL_MEM=20M JAIL_ENV_LEVEL=5
"""
FILES = {"Dockerfile": DOCKERFILE, "main.py": JAIL, "flag.txt": PLACEHOLDER,
         "tools/héllo.py": "#!/usr/local/bin/python3\nprint('hello')\n", "solve.py": ""}


def folder(path, files=FILES):
    for name, content in files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def zip_file(path, files=FILES):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return path


def tar_file(path, files=FILES, compression="gz"):
    """A file is its text, or else a pair of a type of entry and what that links to."""
    with tarfile.open(path, f"w:{compression}") as archive:
        for name, content in files.items():
            entry = tarfile.TarInfo(name)
            if isinstance(content, tuple):
                entry.type, entry.linkname = content
                content = ""
            entry.size = len(content.encode())
            archive.addfile(entry, io.BytesIO(content.encode()))
    return path


def under(top, files=FILES):
    return {f"{top}/{name}": content for name, content in files.items()}
