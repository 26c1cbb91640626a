"""A small project, written as an owner would, and the sending of forms without a browser."""

import os

import lxml.html
from werkzeug.datastructures import MultiDict

FIXES = """\
recommendations:
  # Ask the network team first.
  install_vpn:
    title: Install the VPN
    text: |
      1. Download the app.
      2. Sign in.
    notes: The tokens are in room 12.
    examples:
      - I can't reach the portal from home
  vpn_again:
    title: Reinstall the VPN client
    examples: the VPN client is broken
    only_if: {system: [windows, Mac], vpn_running: Y}
    urgent: no
  enable_account:
    title: Enable the account
    after: vpn_again
    summary: disabled login
    escalate: yes
"""
QUESTIONS = """\
questions:
  on_campus:
    ask: Are you on campus?
    answers: {yes: I am on campus., no: I am off campus.}
  vpn_running:
    ask: Is the VPN running?
    answers: {yes: The VPN is running., no: The VPN is not running.}
    requires: {on_campus: [no, unknown]}
  system:
    ask: Which system do you use?
    answers: [Windows, Mac]
    keywords: {Mac: [macbook]}
  age:
    ask: How old is the account?
    unit: months
"""
CASES = """\
recommendation,on_campus,vpn_running,system
install_vpn,no,no,Windows
vpn_again,no,yes,Windows
enable_account,yes,,Mac
"""
NOTICES = """\
notices:
  mail:
    title: Email is down
    when: {on_campus: yes}
    until: 2020-01-31
"""
TESTS = """\
test_cases:
- test_case: gives the download step
  steps:
  - answers: {on_campus: no, vpn_running: no, system: Windows}
  - recommends: install_vpn
  - bot_contains: Download the app
- test_case: has never worked
  steps:
  - answers: {on_campus: no, vpn_running: no, system: Windows}
  - bot_contains: Reboot
"""


def write_project(folder):
    (kb := folder / "data" / "helpdesk").mkdir(parents=True)
    (folder / "tests" / "conversations").mkdir(parents=True)
    files = {
        "recommendations.yml": FIXES,
        "questions.yml": QUESTIONS,
        "cases.csv": CASES,
        "notices.yml": NOTICES,
    }
    for name, text in files.items():
        (kb / name).write_text(text)
        # A bot that starts waits for files that were written a moment ago.
        os.utime(kb / name, (0, 0))
    return kb


def write_tests(kb):
    (kb.parent.parent / "tests" / "conversations" / "vpn.yml").write_text(TESTS)


def filled(response, **typed):
    form = lxml.html.fromstring(response.text).xpath("//main//form[@method='post']")[-1]
    values = MultiDict((name, text.replace("\n", "\r\n")) for name, text in form.form_values())
    for name, value in typed.items():
        values.setlist(name, value if isinstance(value, list) else [value])
    return form.action, values


def send(web, page, address=None, /, **typed):
    page = web.get(page) if isinstance(page, str) else page
    action, values = filled(page, **typed)
    return web.post(address or action or page.request.url, data=values, follow_redirects=True)
