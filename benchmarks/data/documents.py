"""Help sites and flowcharts, as their owners published them."""

from pathlib import Path
from typing import NamedTuple

from benchmarks.common import read_lines
from benchmarks.data.building import DataSet, write, write_lines
from benchmarks.data.fetching import Fetcher, Repository

MICROSOFT = Repository(
    "MicrosoftDocs/SupportArticles-docs", "9e94eeb880af856fbe7c9f93d6cb4f8dc51f1dc5"
)
WIX_SAMPLE = Repository(
    "rosscyking1115/agent-release-gates", "d0fe6151fc6daee2fc2b11921edd17e3a31ffd57"
)
WIX_ID_CHARACTERS = 11


class Chart(NamedTuple):
    repository: Repository
    path: str
    licence: str


CHARTS = {
    "grafana_dashboards_troubleshooting-flowchart.md": Chart(
        Repository(
            "devopsaitoolkit/grafana-dashboards", "cb36b6daede34670240dbef6fe18c2d5e35fad90"
        ),
        "docs/troubleshooting-flowchart.md",
        "Apache-2.0",
    ),
    "dataflow_spring_io_1-debugging-stream-apps.md": Chart(
        Repository("spring-io/dataflow.spring.io", "203ba445432e8a6fba54d380601eb8bed30966e5"),
        "content/documentation/pages/3-stream-developer-guides/5-troubleshooting/"
        "1-debugging-stream-apps.md",
        "Apache-2.0",
    ),
    "kubernetes_troubleshooting_networking-troubleshooting.md": Chart(
        Repository(
            "devopsaitoolkit/kubernetes-troubleshooting", "e03491259ca74cd89d2bdd619216fbdfe35d237a"
        ),
        "cheatsheets/networking-troubleshooting.md",
        "CC BY 4.0",
    ),
    "azure_storage_practical_guide_decision-tree.md": Chart(
        Repository(
            "yeongseon/azure-storage-practical-guide", "dc8937414d293e85c5ec7e4d04a84b4d0ba6437e"
        ),
        "docs/troubleshooting/decision-tree.md",
        "MIT",
    ),
    "vald_provisioning_flow_chart.drawio": Chart(
        Repository("vdaas/vald", "6baa5b485a4b6dbd72bc0546dd6cdffdb364b681"),
        "assets/docs/troubleshooting/provisioning_flow_chart.drawio",
        "Apache-2.0",
    ),
    "axiom_xcode-mcp-setup.md": Chart(
        Repository("CharlesWiltgen/Axiom", "b4509d93d3dde68f5c72e92854e998ffb42dad4b"),
        "axiom-codex/skills/axiom-xcode-mcp/skills/xcode-mcp-setup.md",
        "MIT",
    ),
}


def teams(fetcher: Fetcher, out: Path) -> None:
    for path in fetcher.listing(MICROSOFT, "Teams"):
        content = fetcher.file(MICROSOFT, f"Teams/{path}").read_bytes()
        write(out / "articles/teams/articles" / path, content)


def wix(fetcher: Fetcher, out: Path) -> None:
    def file_name(id: str) -> str:
        return f"{id[:WIX_ID_CHARACTERS]}.md"

    rows = read_lines(fetcher.file(WIX_SAMPLE, "data/public/wixqa_public_rag_sample.jsonl"))
    for article in (article for row in rows for article in row["contexts"]):
        body = article["text"].removeprefix(article["title"]).strip()
        path = out / "articles/wix/articles" / file_name(article["id"])
        write(path, f"# {article['title']}\n\n{body}\n")
    questions = (
        {
            "kind": "clear",
            "opening": row["question"],
            "articles": [*map(file_name, row["article_ids"])],
        }
        for row in rows
    )
    write_lines(out / "articles/wix/questions.jsonl", questions)


def flowcharts(fetcher: Fetcher, out: Path) -> None:
    for name, chart in CHARTS.items():
        write(out / "flowcharts" / name, fetcher.file(chart.repository, chart.path).read_bytes())


SETS = {
    "teams": DataSet(
        ("articles/teams",),
        teams,
        f"Microsoft's troubleshooting articles for Teams, from {MICROSOFT.name}",
        "CC BY 4.0",
        "The articles are a later revision. `questions.jsonl` is missing: it was model-written, "
        "and has no public source.",
    ),
    "wix": DataSet(
        ("articles/wix",),
        wix,
        f"WixQA (Cohen and others, 2025), from the sample in {WIX_SAMPLE.name}",
        "see WixQA",
    ),
    "flowcharts": DataSet(
        ("flowcharts",),
        flowcharts,
        f"Charts from {', '.join(chart.repository.name for chart in CHARTS.values())}",
        f"in that order, {', '.join(chart.licence for chart in CHARTS.values())}",
        "Four of the six charts are other revisions. `walks.jsonl` is missing: it was "
        "model-written, and has no public source.",
    ),
}
