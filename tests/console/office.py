"""Colleagues who use the console's forms, without a browser."""

import html
import re
from types import SimpleNamespace

from afp_console.access import Access
from afp_console.roles import Members, Roles
from afp_console.server import create_app
from afp_engine import Helpdesk
from tests.learning.recorded import RecordedChat
from tests.services import eventually
from tests.support import store

URL = "https://console.example.edu"


def unwatched(kb):
    """A bot that never reloads, and loads a model only when a test needs it."""
    return SimpleNamespace(desk=Helpdesk.load(kb), is_edit_rejected=False)


class Office:
    def __init__(self, kb, engine):
        self.kb, self.engine, self.live = kb, engine, unwatched(kb)
        roles = Roles(editors=Members(["editor"]))
        access = Access.of(
            "127.0.0.1", 5010, url=URL, proxies=["127.0.0.1"], header="X-User", roles=roles
        )
        app = create_app(self.live, engine, store(), access)
        app.config["WTF_CSRF_ENABLED"] = False
        self.editor, self.agent = Colleague(app, "editor"), Colleague(app, "agent")

    def talk(self, sender, *messages):
        return RecordedChat(self.live.desk, self.engine, sender).says(*messages)


class Colleague:
    def __init__(self, app, name):
        self._web, self._options = app.test_client(), {"headers": {"X-User": name}}

    def open(self, path, **options):
        response = self._web.open(
            path, base_url=URL, follow_redirects=True, **self._options, **options
        )
        return Part(self, response.request.full_path, response.text, response.status_code)

    def post(self, path, **form):
        return self.open(path, method="POST", data=form)

    def to_do(self, section):
        def grouped():
            return "Grouping them" not in (page := self.open("/next")).html and page

        return eventually(grouped).part("section", f'aria-labelledby="{section}"')


class Part:
    """A page, or one element of it."""

    def __init__(self, colleague, path, markup, status=200):
        self._colleague, self.path, self.html, self.status = colleague, path, markup, status
        self.text = " ".join(html.unescape(re.sub("<.*?>", " ", markup, flags=re.S)).split())

    def parts(self, tag, holding=""):
        found = re.findall(f"<{tag}\\b.*?</{tag}>", self.html, re.S)
        wanted = (each for each in found if holding in html.unescape(each))
        return [Part(self._colleague, self.path, each) for each in wanted]

    def part(self, tag, holding=""):
        return self.parts(tag, holding)[0]

    def attribute(self, name):
        found = re.match(f'<[^>]* {name}="(.*?)"', self.html, re.S)
        return found and html.unescape(found[1])

    def follow(self, text):
        return self._colleague.open(self.part("a", text).attribute("href"))

    def submit(self, holding, **typed):
        """The form that has this text, with its hidden fields and text areas."""
        form, data = self.part("form", holding), {}
        for name, value in re.findall(r'type="hidden" name="(.*?)" value="(.*?)"', form.html, re.S):
            data.setdefault(name, []).append(html.unescape(value).replace("\n", "\r\n"))
        data |= {area.attribute("name"): area.text for area in form.parts("textarea")}
        return self._colleague.post(form.attribute("action") or self.path, **data | typed)
