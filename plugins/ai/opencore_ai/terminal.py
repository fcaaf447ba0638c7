"""A conversation in the terminal: the model's text on stdout, and all that accompanies it on stderr."""

from __future__ import annotations

import sys
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from opencore import ConflictError, OpenCoreError
from opencore.files import read_bytes, write_atomically
from opencore_ai.conversation import Conversation
from opencore_ai.turn import shortened

DONE, FAILED, UNFINISHED = 0, 1, 2
_CHANGES_SHOWN = 20


class Terminal:
    def __init__(self, file: Path, pictures: Path | None, yes: bool, attached: Iterable[Path] = ()) -> None:
        self._file, self._pictures, self._yes = file, pictures, yes
        self._attached = [read_bytes(each) for each in attached]
        """The pictures for the next message."""
        self._inside_line = False
        self._usage: dict[str, Any] | None = None
        self._reason = ""

    def converse(self, conversation: Conversation) -> int:
        if sys.stdin.isatty():
            with suppress(ImportError):
                import readline  # noqa: F401  (Importing it gives `input` line editing.)
        self._note(f"Chatting about {self._file.name}. Ctrl-C cancels a turn, and /quit or Ctrl-D ends.", dim=True)
        self._note("/attach FILE adds a picture to your next message.", dim=True)
        status = DONE
        while (text := self._read(conversation, "> ")) not in (None, "/quit", "/exit"):
            status = self.request(conversation, text or "")
        return DONE if sys.stdin.isatty() else status

    def request(self, conversation: Conversation, text: str) -> int:
        """See one request through to its acceptance or rejection, and return the exit status."""
        self._send(conversation, text)
        while True:
            self._wait(conversation)
            if conversation.can_resume and self._reason != "cancelled" and not self._yes and self._go_on():
                conversation.resume()
                continue
            status = {"finished": DONE, "limit": UNFINISHED}.get(self._reason, FAILED)
            if conversation.proposal is None:
                return status
            self._present(conversation, conversation.proposal)
            if self._yes:
                answer: str | None = "n" if status == FAILED else "y"
            else:
                answer = self._read(conversation, "Accept? y, n, or say what to change: ")
            if answer is None:
                conversation.reject()
                self._note("Nobody answered. To accept without being asked, pass --yes.")
                return FAILED
            if answer.lower() in ("n", "no", "/quit", "/exit"):
                conversation.reject()
                return status
            if answer.lower() in ("y", "yes"):
                return status if self._accept(conversation) else FAILED
            self._send(conversation, answer)

    def _send(self, conversation: Conversation, text: str) -> None:
        attached, self._attached = self._attached, []
        conversation.send(text, pictures=attached)

    def _read(self, conversation: Conversation, question: str) -> str | None:
        """The next line that is no /attach."""
        while (line := _ask_until_answered(question)) and line.split()[0] == "/attach":
            try:
                data = read_bytes(Path(line.removeprefix("/attach").strip().strip("'\"")).expanduser())
                conversation.check_pictures([*self._attached, data])
                self._attached.append(data)
                self._note("Attached. Now write the message.", dim=True)
            except OpenCoreError as error:
                self._note(f"Error: {error}", fg="red")
        return line

    def show(self, event: dict[str, Any]) -> None:
        match event["type"]:
            case "text":
                click.echo(_harmless(event["text"]), nl=False)
                self._inside_line = not event["text"].endswith("\n")
            case "start":
                self._usage = None
            case "usage":
                self._usage = event
            case "tool_call":
                self._note(f"  · {event['name']} {event['summary']}".rstrip(), dim=True)
            case "tool_result" if not event["ok"]:
                self._note(f"    failed: {shortened(' '.join(event['text'].split()), 160)}", fg="yellow")
            case "notice" | "limit":
                self._note(event["message"], fg="yellow")
            case "error":
                self._note(f"Error: {event['message']}", fg="red")
            case "done":
                self._reason = event["reason"]
                unchanged = "This turn changed nothing." * (self._reason == "finished" and not event["changed"])
                self._note("Cancelled." if self._reason == "cancelled" else unchanged)
                self._note(_usage_line(self._usage) if self._usage else "", dim=True)
            case "accepted":
                step = event["step"]
                signed = f" as step {step['number']}, signed {step['actor']}" if step else ""
                self._note(f"Accepted{signed}.", fg="green")
            case "rejected":
                self._note(f"Not applied: {self._file.name} is unchanged.")

    def _wait(self, conversation: Conversation) -> None:
        try:
            while not conversation.wait(0.2):  # On Windows, Ctrl-C cannot interrupt a wait without a timeout.
                pass
        except KeyboardInterrupt:
            conversation.cancel()
            conversation.wait()

    def _go_on(self) -> bool:
        answer = _ask("Go on? [Y/n] " if self._reason == "limit" else "Try again? [y/N] ")
        return answer is not None and (answer.lower() in ("y", "yes") or (not answer and self._reason == "limit"))

    def _present(self, conversation: Conversation, proposal: dict[str, Any]) -> None:
        counts = ", ".join(f"{count} {action}" for action, count in proposal["counts"].items() if count)
        self._note(f"Proposal: {counts}", bold=True)
        for change in proposal["changes"][:_CHANGES_SHOWN]:
            self._note(f"  {change['text']}")
        if more := len(proposal["changes"][_CHANGES_SHOWN:]) + proposal["more"]:
            self._note(f"  and {more} more")
        if self._pictures is None:
            return
        try:
            for side, data in conversation.pictures().items():
                path = self._pictures / f"{side}.png"
                if data:
                    write_atomically(path, data)
                else:
                    path.unlink(missing_ok=True)
                self._note(f"  {side.capitalize()}: {path if data else 'nothing to show'}", dim=True)
        except (OpenCoreError, OSError) as error:  # The proposal is still worth a decision.
            self._note(f"No pictures: {error}", fg="yellow")

    def _accept(self, conversation: Conversation) -> bool:
        try:
            if not self._yes:
                self._resolve(conversation)
            conversation.accept()
        except ConflictError as error:
            self._note(f"Error: {error}", fg="red")
            conversation.reject()
            return False
        return True

    def _resolve(self, conversation: Conversation) -> None:
        draft = conversation.draft
        for conflict in draft.preview().conflicts if draft else ():
            self._note(f"Conflict: {conflict.describe('the file', 'the proposal')}", fg="yellow")
            answer: str | None = ""
            while answer is not None and answer[:1].lower() not in ("k", "t"):
                answer = _ask("Keep the file's (k), or take the proposal's (t)? ")
            if answer:
                conversation.choose(conflict.key, "ours" if answer[0].lower() == "k" else "theirs")

    def _note(self, line: str, **style: Any) -> None:
        if self._inside_line:
            click.echo()
            self._inside_line = False
        if line:
            click.secho(_harmless(line), err=True, **style)


def _usage_line(usage: dict[str, Any]) -> str:
    steps, about = usage["steps"], "about " * usage["estimated"]
    line = (
        f"{steps} step{'s' * (steps != 1)}, {about}{usage['input_tokens']:,} tokens in, {usage['output_tokens']:,} out"
    )
    earlier = usage["total_tokens"] > usage["input_tokens"] + usage["output_tokens"]
    return f"{line} ({usage['total_tokens']:,} in this conversation)" if earlier else line


def _ask(question: str) -> str | None:
    """A line from the user, or None when there will be none."""
    try:
        if sys.stdin.isatty() and sys.stdout.isatty():
            return input(question).strip()
        click.echo(question, err=True, nl=not sys.stdin.isatty())
        return input().strip()
    except EOFError:
        return None


def _ask_until_answered(question: str) -> str | None:
    while (answer := _ask(question)) == "":
        pass
    return answer


def _harmless(text: str) -> str:
    """A model's text, and a layer's name, must not drive the terminal."""
    return "".join(each for each in text if each in "\n\t" or unicodedata.category(each) != "Cc")
