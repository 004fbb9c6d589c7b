from zipfile import ZipFile

LOWEST = "def choose(state):\n    return state['you']['hand'][0]\n"
HIGHEST = "def choose(state):\n    return state['you']['hand'][-1]\n"


def bot(*lines, first=""):
    """It runs these lines at each move, then plays its lowest card."""
    body = "".join(f"    {line}\n" for line in lines)
    imports = "import os, random, sys, time"
    return f"{imports}\n{first}\ndef choose(state):\n{body}    return state['you']['hand'][0]\n"


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def zipped(path, files):
    with ZipFile(path, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path
