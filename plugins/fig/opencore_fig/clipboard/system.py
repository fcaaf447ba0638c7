"""The system's clipboard, through the program that each system has for it."""

from __future__ import annotations

import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from typing import NamedTuple

from opencore.errors import FileError, NotInstalledError

_SECONDS = 30
_BY_FILE = "Or go by way of a file, with `opencore import` and `opencore call FILE export_figma_clipboard --path`."


class Program(NamedTuple):
    read: tuple[str, ...]
    write: tuple[str, ...]
    decode: Callable[[bytes], bytes] = bytes
    """From what `read` prints to the HTML."""
    encode: Callable[[bytes], bytes] = bytes


def _from_apple_data(output: bytes) -> bytes:
    found = re.search(rb"HTML((?:[0-9A-F]{2})*)", output)
    return bytes.fromhex(found[1].decode()) if found else b""


def _apple_script(html: bytes) -> bytes:
    return f"set the clipboard to «data HTML{html.hex().upper()}»".encode()


_POWERSHELL = ("powershell.exe", "-NoProfile", "-STA", "-Command")
_WINDOWS = Program(
    (*_POWERSHELL, "[Console]::Out.Write((Get-Clipboard -TextFormatType Html -Raw))"),
    (*_POWERSHELL, "Set-Clipboard -AsHtml -Value ([Console]::In.ReadToEnd())"),
)
_MACOS = Program(("osascript", "-e", "the clipboard as «class HTML»"), ("osascript",), _from_apple_data, _apple_script)
_WAYLAND = Program(("wl-paste", "--type", "text/html"), ("wl-copy", "--type", "text/html"))
_XCLIP = ("xclip", "-selection", "clipboard", "-t", "text/html")
_X11 = Program((*_XCLIP, "-o"), (*_XCLIP, "-i"))


def _program() -> Program:
    usable = [
        (_MACOS, sys.platform == "darwin"),
        (_WINDOWS, sys.platform == "win32" or "WSL_DISTRO_NAME" in os.environ),
        (_WAYLAND, bool(os.environ.get("WAYLAND_DISPLAY"))),
        (_X11, bool(os.environ.get("DISPLAY"))),
    ]
    fitting = [program for program, fits in usable if fits]
    if not fitting:
        raise NotInstalledError(f"There is no desktop here, and so no clipboard. Run this on one. {_BY_FILE}")
    for program in fitting:
        if shutil.which(program.read[0]):
            return program
    package = "wl-clipboard" if fitting[0] is _WAYLAND else fitting[0].read[0]
    raise NotInstalledError(f"The clipboard needs {package}. Install it. {_BY_FILE}")


def _run(command: tuple[str, ...], data: bytes) -> tuple[bytes, str | None]:
    """Its output, and why it failed. A program that holds the clipboard lives on, so it gets files and no pipes."""
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        try:
            done = subprocess.run(command, input=data, stdout=output, stderr=errors, timeout=_SECONDS, check=False)
        except subprocess.TimeoutExpired:
            raise FileError(f"{command[0]} did not answer in {_SECONDS} s. Try again. {_BY_FILE}") from None
        output.seek(0)
        errors.seek(0)
        reason = errors.read().decode(errors="replace").strip() or f"status {done.returncode}"
        return output.read(), f"{command[0]}: {reason}" if done.returncode else None


def read_html() -> str:
    program = _program()
    output, failure = _run(program.read, b"")
    if failure:
        raise FileError(f"The clipboard gave no HTML ({failure}). Select layers in Figma, and copy them.")
    # Figma's part is ASCII. Some browsers store the whole as UTF-16, and Windows garbles the rest.
    return program.decode(output).replace(b"\0", b"").decode("ascii", "ignore")


def write_html(html: str) -> None:
    program = _program()
    if failure := _run(program.write, program.encode(html.encode()))[1]:
        raise FileError(f"The clipboard could not be set ({failure}). {_BY_FILE}")
