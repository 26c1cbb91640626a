"""An update follows what the owner has renamed or merged, and brings none of it back."""

from afp_engine import Helpdesk
from afp_engine.knowledge import KnowledgeBase
from afp_engine.knowledge.ledger import FILE, Columns, Ledger
from afp_engine.mining import updating
from afp_engine.mining.articles.merging.merge import MERGED
from afp_engine.mining.from_articles import import_articles, update_articles
from afp_engine.mining.from_flowcharts import update_charts
from tests.mining.articles.sites import write
from tests.mining.flowcharts.charts import KETTLE, imported, walk
from tests.renaming import edited
from tests.support import write_kb


def test_tickets(tmp_path):
    cases = [("vpn", {"site": "Leeds"}), ("tunnel", {"site": "York"}), ("mail", {"site": "York"})]
    kb = write_kb(tmp_path / "kb", {"site": {"answers": ["Leeds", "York"]}}, cases)
    columns = Columns(text="Subject", label="Category", ask=("Site",))
    labels = {"VPN": "vpn", "Tunnel": "tunnel", "Mail": "mail"}
    (kb / FILE).write_text(Ledger(columns, {"Site": "site"}, ["site"], labels).text())
    edited(kb, "recommendations", "tunnel", "vpn")
    edited(kb, "recommendations", "mail", "email")
    answers = {"answers": ["North", "York"], "former_answers": {"Leeds": "North"}}
    edited(kb, "questions", "site", "office", **answers)
    (export := tmp_path / "new.csv").write_text(
        "Subject,Category,Site\nThe tunnel drops,Tunnel,Leeds\nMy inbox is full,Mail,York\n"
    )
    report = updating.update(kb, export, Columns(), min_tickets=1)
    now = KnowledgeBase.read(kb).cases
    assert (report.recommendations, report.questions) == ([], {})
    assert [(now[row].recommendation, now[row].answers) for row in (3, 4)] == [
        ("vpn", {"office": "North"}),
        ("email", {"office": "York"}),
    ]


def test_articles(tmp_path):
    pages = {f"{name}.md": f"# {name}\n\nThe {name} is broken.\n" for name in ("fan", "tap", "hob")}
    site, kb = write(tmp_path / "site", pages), tmp_path / "kb"
    import_articles(site, kb)
    edited(kb, "recommendations", "fan", "blower")
    edited(kb, "recommendations", "tap", "hob")
    write(site, {name: text.replace("broken", "noisy") for name, text in pages.items()})
    write(site, {"more/blower.md": "# Fan\n\nA new page, on ceiling fans that wobble.\n"})
    report, fixes = update_articles(site, kb), KnowledgeBase.read(kb).recommendations
    assert (sorted(report.changed), report.skipped) == (["blower", "hob"], {"tap.md": MERGED})
    assert "hob is noisy" in fixes["hob"].markdown
    assert len(fixes) == 3


def test_flowcharts(tmp_path):
    before = imported(tmp_path, {"kettle.mmd": KETTLE})[1].knowledge
    kb, chart, count = before.folder, tmp_path / "charts" / "kettle.mmd", len(before.cases)
    base = {"Scale": "There is scale.", "Water drops": "It is wet."}
    renaming = {"answers": base, "former_answers": {"Lime scale": "Scale"}}
    edited(kb, "questions", "what_is_on_the_base", "base", **renaming)
    edited(kb, "recommendations", "replace_the_fuse", "fuse")
    edited(kb, "recommendations", "dry_the_base", "problem_solved")
    chart.write_text(
        KETTLE.replace("the fuse", "the plug fuse").replace("Descale it", "Descale it twice")
    )
    report, desk = update_charts(chart.parent, kb), Helpdesk.load(kb)
    assert (report.recommendations, report.questions, report.conflicts) == ([], {}, {})
    assert (report.withdrawn, len(desk.knowledge.cases)) == ([], count)
    assert desk.knowledge.recommendations["fuse"].title == "Replace the plug fuse"
    assert "twice" in walk(desk, "Yes", "Scale").text
    # The console also redirects the arrows, which is no edit to them.
    path = kb / "questions.yml"
    path.write_text(path.read_text().replace("fix: replace_the_fuse", "fix: fuse"))
    chart.write_text(KETTLE.replace("F[Replace the fuse]", "X[Call the maker]"))
    update_charts(chart.parent, kb)
    assert KnowledgeBase.read(kb).recommendations["fuse"].withdrawn
