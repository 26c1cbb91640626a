"""A small knowledge base as an owner would write it, and a person who edits it."""

import io

from PIL import Image

from afp_engine.editing import Merge, Rename, Revert, Set, Subject, read_entry, save
from afp_engine.knowledge import KnowledgeBase

FILES = {
    "questions.yml": """\
# What we ask
questions:
  system:  # the main one
    ask: "Which system?"
    answers:
      # Most have this
      Windows: I use Windows.  # 10 or 11
      Mac: I use a Mac.
      Linux: I use Linux.
      BSD: I use BSD.
    keywords: {Mac: [macbook], Linux: [ubuntu]}

  on_campus:
    ask: Are you on campus?

  # Added in spring
  in_office:
    ask: Are you in the office?
    requires: {system: [Windows, Mac]}

  lit:
    ask: Is the light on?
    requires:
      in_office: yes  # only there
    next:
      yes: {fix: restart}
      no: {ask: on_campus}
""",
    "recommendations.yml": """\
recommendations:
  # Network
  restart:
    title: Restart it  # the classic
    text: |
      1. Switch it off.
      2. Switch it on.
    examples:
      - it hangs  # often
      # From the survey
      - it is frozen

  vpn:
    title: 'Start the VPN'
    article: articles/vpn.md
    only_if: {in_office: no}
    after: [restart]
    escalate: no

  # Old ones
  reboot:  # Facilities wrote this
    title: Reboot printer #2
    examples: [It hangs, nothing moves]
    formerly: [power_cycle]

  call:
    title: Call us
    always_if: {system: Linux}
    after: reboot
# The end
""",
    "notices.yml": "notices:\n  down: {title: Down, when: {in_office: yes, system: Mac}}  # ours\n",
    "articles/vpn.md": "1. Open the app.\n2. Sign in.\n",
    "cases.csv": (
        "recommendation,system,in_office,Ticket\nrestart,Windows,yes,1\nreboot,Mac,,2\nvpn,Mac,no,3\n"
    ),
    "learned.jsonl": '{"recommendation": "call", "answers": {"system": "Linux"}}\n',
}


def picture(colour="red", format="PNG"):
    Image.new("RGB", (4, 4), colour).save(content := io.BytesIO(), format)
    return content.getvalue()


class Desk:
    """A subject is written as "fix restart"."""

    def __init__(self, folder, edits):
        self.folder, self.edits = folder, edits
        for name, text in FILES.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text)

    @property
    def knowledge(self):
        return KnowledgeBase.read(self.folder)

    def files(self):
        paths = (path for path in self.folder.rglob("*") if path.is_file())
        return {str(path.relative_to(self.folder)): path.read_bytes() for path in paths}

    def text(self, name):
        return (self.folder / name).read_text()

    def by_hand(self, name, old, new):
        text = self.text(name)
        assert old in text
        (self.folder / name).write_text(text.replace(old, new))

    def entry(self, subject):
        kind, _, id = subject.partition(" ")
        return read_entry(self.folder, Subject(kind, id))

    def setting(self, subject, pictures=None, **fields):
        entry = self.entry(subject)
        return Set(entry.subject, fields, entry.version, pictures or {})

    def renaming(self, subject, id):
        entry = self.entry(subject)
        return Rename(entry.subject, id, entry.version)

    def merging(self, subject, into):
        entry = self.entry(subject)
        other = self.entry(f"{entry.subject.kind} {into}")
        return Merge(entry.subject, into, entry.version, other.version)

    def save(self, operation):
        return save(self.folder, operation, self.edits, "editor")

    def set(self, subject, **fields):
        return self.save(self.setting(subject, **fields))

    def revert(self, edit):
        return self.save(Revert(edit.id))
