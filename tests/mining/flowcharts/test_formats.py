import base64
import html
import io
import zlib
from urllib.parse import quote

import pytest
from PIL import Image, PngImagePlugin

from afp_engine import InputError
from afp_engine.mining.flowcharts.sources import holds_charts, read_charts
from afp_engine.text.lang.en.statements import statements
from tests.mining.flowcharts.charts import KETTLE


def read(tmp_path, name, content):
    (path := tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return read_charts(path, tmp_path)


def arrows(source):
    return [
        (chart.boxes[arrow.source].text, arrow.label, chart.boxes[arrow.target].text)
        for chart in source.charts
        for arrow in chart.arrows
    ]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Cafe\u0301s --> b", [("Cafés", "", "b")]),
        ("a-->b;b-.->c", [("a", "", "b"), ("b", "", "c")]),
        ("a -- no-go --> b == x ==> c -. y .-> d", [("a", "no-go", "b"), ("b", "x", "c"), ("c", "y", "d")]),
        ('a(["A [1]"]):::big -->|"p|q"| b[[B]] & c((C))', [("A [1]", "p|q", "B"), ("A [1]", "p|q", "C")]),
        ("a{f{x} == 1?} --> b(Run ls(1))", [("f{x} == 1?", "", "Run ls(1)")]),
        ('a["#quot;x#quot;<br/>ping <host>"] --> b["`**B**`"]', [('"x" ping <host>', "", "B")]),
        ('a@{ shape: diam, label: "On, then?" } e1@--> b[/B/]', [("On, then?", "", "B")]),
        ("a -->\n b %% why\n style a fill:#f00\n a ~~~ c", [("a", "", "b")]),
        ("a --> g\n subgraph g [G]\n direction LR\n b --> c\n end\n g --> d", [("a", "", "b"), ("b", "", "c"), ("c", "", "d")]),
    ],
)  # fmt: skip
def test_mermaid(tmp_path, line, expected):
    source = read(tmp_path, "a.mmd", f"%%{{init: {{}}}}%%\ngraph LR\n{line}")
    assert (arrows(source), source.problems) == (expected, [])


def test_a_bad_line_costs_only_itself(tmp_path):
    source = read(tmp_path, "a.mmd", "graph TD\n a --> b[open\n a --> c\n")
    assert arrows(source) == [("a", "", "c")]
    assert "'a --> b[open'" in source.problems[0]


def test_graphviz(tmp_path):
    text = """digraph { label="Fan"; node [shape=diamond]; a [label=<Is it <b>on</b>?>]
      node [shape=box]; edge [label=no]; a:s -> {b; "c: \\"x\\""}
      subgraph cluster_0 { d [label="two\\nlines"]; d -> a [label=yes, dir=back] } b -> d [style=invis] }"""
    source = read(tmp_path, "a.gv", text)
    ask, (chart,) = "Is it on?", source.charts
    assert arrows(source) == [(ask, "no", "b"), (ask, "no", 'c: "x"'), (ask, "yes", "two lines")]
    assert (chart.title, chart.boxes["a"].is_diamond, chart.boxes["b"].is_diamond) == (
        "Fan",
        True,
        False,
    )


def box(id, text, x, y, style=""):
    return f'<mxCell id="{id}" value="{text}" style="{style}" vertex="1" parent="1"><mxGeometry x="{x}" y="{y}" width="100" height="40"/></mxCell>'


MODEL = f"""<mxGraphModel><root><mxCell id="1"/>
{box("q", "Is it &lt;b&gt;on&lt;/b&gt;?", 0, 0, "rhombus;html=1")}{box("a", "Wait", 400, 0)}{box("b", "Press", 0, 300)}
<mxCell id="e" edge="1" parent="1" source="q" target="a"/><mxCell id="l" value="Yes" vertex="1" parent="e"/>
<mxCell id="f" edge="1" parent="1" source="q"><mxGeometry><mxPoint x="50" y="295" as="targetPoint"/></mxGeometry></mxCell>
{box("t", "No", 10, 120, "text")}{box("n", "See the lamp", -105, 0)}</root></mxGraphModel>"""
PACKED = base64.b64encode(zlib.compress(quote(MODEL).encode(), wbits=-15)).decode()
FILE = f'<mxfile><diagram name="Fan">{PACKED}</diagram></mxfile>'


def png():
    (info := PngImagePlugin.PngInfo()).add_text("mxfile", quote(FILE))
    Image.new("L", (1, 1)).save(saved := io.BytesIO(), "PNG", pnginfo=info)
    return saved.getvalue()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.drawio", f"<mxfile><diagram>{MODEL}</diagram></mxfile>"),
        ("a.xml", FILE),
        (
            "a.drawio.svg",
            f'<svg xmlns="http://www.w3.org/2000/svg" content="{html.escape(FILE)}"/>',
        ),
        ("a.drawio.png", png()),
    ],
    ids=["plain", "compressed", "svg", "png"],
)
def test_drawio_with_loose_ends_labels_and_notes(tmp_path, name, content):
    source = read(tmp_path, name, content)
    assert holds_charts(tmp_path / name, tmp_path)
    assert arrows(source) == [("Is it on?", "Yes", "Wait"), ("Is it on?", "No", "Press")]
    assert source.charts[0].boxes["q"].note == "See the lamp"


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.dot", "digraph {\n a -> ", "not valid DOT"),
        ("a.drawio", "<mxfile><diagram>AAAA</diagram></mxfile>", "not as draw.io saves"),
        ("a.svg", "<svg/>", "holds no diagram"),
    ],
)
def test_bad_files_are_named(tmp_path, name, content, cause):
    with pytest.raises(InputError, match=f"{name}: .*{cause}"):
        read(tmp_path, name, content)


def test_markdown_gives_its_troubleshooting_charts_under_their_headings(tmp_path):
    text = f"# Kettle\n## Decision tree\n```mermaid\n{KETTLE}```\n## Parts\n```mermaid\ngraph LR\nLid --> Jug\n```\n"
    text += '## Toaster\n::: mermaid\ngraph TD\na{Hot?} -->|y| b\n:::\n## Fan\n~~~dot\ndigraph { "On?" -> b }\n~~~\n'
    assert [chart.title for chart in read(tmp_path, "a.md", text).charts] == [
        "Kettle",
        "Toaster",
        "Fan",
    ]


def test_a_folder_is_charts_if_half_of_its_documents_have_one(tmp_path):
    (tmp_path / "a.md").write_text(f"```mermaid\n{KETTLE}```")
    (tmp_path / "b.md").write_text("Words")
    assert holds_charts(tmp_path, tmp_path / "kb")
    (tmp_path / "c.html").write_text("Words")
    assert not holds_charts(tmp_path, tmp_path / "kb")


@pytest.mark.parametrize(
    ("ask", "yes", "no"),
    [
        ("Is the router on?", "The router is on.", "The router is not on."),
        ("Does your fan make a noise?", "My fan makes a noise.", "My fan does not make a noise."),
        ("Look. Are you signed in?", "I am signed in.", "I am not signed in."),
        ("Cable connected?", "Cable connected.", "Cable not connected."),
    ],
)
def test_statements(ask, yes, no):
    assert statements(ask) == (yes, no)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.mmd", "graph TD\n a --> b --> c\n b -.-> n[Careful]\n subgraph Legend\n x --> y\n end"),
        ("b.mmd", "graph TD\n a --> b --> c\n n[Careful] -.->|Tip| b\n a -.- c"),
        ("a.dot", 'digraph { a -> b -> c; n [shape=note, label=Careful]; n -> b; subgraph cluster { label="Key"; x -> y } }'),
        ("b.dot", "digraph { a -> b -> c; b -> Careful [style=dashed] }"),
    ],
)  # fmt: skip
def test_notes_and_legends_are_no_part_of_the_flow(tmp_path, name, content):
    source = read(tmp_path, name, content)
    assert arrows(source) == [("a", "", "b"), ("b", "", "c")]
    assert [box.note for box in source.charts[0].boxes.values()] == ["", "Careful", ""]


@pytest.mark.parametrize(
    "lines",
    ["a{On?} -->|yes| b\n a -.-> c", "a --> b\n a -.->|if it fails| c", "a --> b -.-> c", "a -.-> b --> c"],
)  # fmt: skip
def test_a_dotted_arrow_that_the_flow_needs_is_a_branch(tmp_path, lines):
    assert len(arrows(read(tmp_path, "a.mmd", f"graph TD\n {lines}"))) == 2


def test_graphviz_records_and_names(tmp_path):
    text = 'digraph fan_is_loud { q [shape=record, label="{Sound?|{<p> Hum|<r> Rattle}}"]; q:p -> a; q:r:s -> b }'
    source = read(tmp_path, "a.dot", text)
    assert arrows(source) == [("Sound?", "Hum", "a"), ("Sound?", "Rattle", "b")]
    assert source.charts[0].title == "fan is loud"


def test_drawio_with_texts_laid_over_shapes_and_a_heading(tmp_path):
    cells = [
        box("h", "Fan is loud", 0, -200, "text"),
        box("q", "", 0, 0, "rhombus"),
        box("t", "Dusty?", 0, 5, "text"),
        box("g", "", 400, 0, "group"),
        box("a", "&lt;li&gt;Open&lt;/li&gt;&lt;li&gt;Wipe&lt;/li&gt;", 0, 0, "html=1").replace('parent="1"', 'parent="g"'),
        box("y", "Yes", 150, -20),
        box("b", "Oil it", 0, 300),
        '<mxCell id="e" edge="1" source="q" target="g"/><mxCell id="f" value="No" edge="1" source="q" target="b"/>',
    ]  # fmt: skip
    source = read(
        tmp_path, "a.drawio", f"<mxGraphModel><root>{''.join(cells)}</root></mxGraphModel>"
    )
    assert arrows(source) == [("Dusty?", "Yes", "Open; Wipe"), ("Dusty?", "No", "Oil it")]
    assert (source.charts[0].title, len(source.charts[0].boxes)) == ("Fan is loud", 3)
