"""Edits and damage that a running or starting bot meets."""

import os
import shutil
import threading
import time

import pytest
import watchfiles

from afp_engine.articles.rendering.pictures import find_picture
from afp_engine.encoders import networks, pretrained
from afp_engine.knowledge import Settings
from afp_server.project.knowledge import LiveDesk
from afp_server.project.last_good import LastGood
from tests.channels import article
from tests.services import eventually
from tests.support import LOGIN_CASES, LOGIN_QUESTIONS, write_kb


@pytest.fixture
def cases(tmp_path):
    file = write_kb(tmp_path / "kb", LOGIN_QUESTIONS, LOGIN_CASES * 10) / "cases.jsonl"
    return file, file.read_text().splitlines(keepends=True)


def test_a_reload_that_loses_most_cases_is_held_back_until_they_arrive(cases, caplog):
    (file, lines), live = cases, LiveDesk(cases[0].parent)
    for count, served in ((9, 40), (30, 30)):
        file.write_text("".join(lines[:count]))
        live.refresh()
        assert live.desk.model.case_count == 40, "it may still be changing"
        live.refresh()
        assert (live.desk.model.case_count, live.is_edit_rejected) == (served, count != served)
    assert "leaves 9 of 40 cases" in caplog.text


def test_an_edited_article_is_served_and_outlasts_a_broken_edit(tmp_path, monkeypatch):
    monkeypatch.setattr("afp_server.project.knowledge.SETTLE_SECONDS", 0)
    kb = write_kb(tmp_path / "kb", LOGIN_QUESTIONS, LOGIN_CASES, fixes={"sync": article.FIX})
    article.write_article(kb)
    # Even there, its own copies are not taken for edits.
    (data := kb / "data/server").mkdir(parents=True)
    live = LiveDesk(kb, last_good := LastGood(data.parent))
    (kb / article.PATH).write_text(edited := "Now ![see](media/unused.png).")
    served = []
    for _ in range(4):
        live.refresh()
        served.append(live.desk)
    assert served[1].knowledge.recommendations["sync"].markdown == edited
    assert served[1] is served[3]
    shutil.rmtree(kb / "articles")
    knowledge = LiveDesk(kb, last_good).desk.knowledge
    assert knowledge.recommendations["sync"].markdown == edited
    assert find_picture(knowledge, article.PATH, "media/unused.png").width == 60


@pytest.mark.parametrize("change", ["reported", "unreported", "unwatchable", "link"])
def test_a_change_is_noticed_whatever_the_system_reports(cases, tmp_path, monkeypatch, change):
    (file, lines), watch = cases, watchfiles.watch

    def watch_another_folder(_, **options):
        """As on a network volume, no edit of the knowledge base is reported."""
        return watch(tmp_path / ("quiet" if change == "unreported" else "missing"), **options)

    monkeypatch.setattr("afp_server.project.knowledge.SETTLE_SECONDS", 0.05)
    rescan = 3600 if change == "reported" else 0.3
    monkeypatch.setattr("afp_server.project.watching.RESCAN_SECONDS", rescan)
    if change.startswith("un"):
        (tmp_path / "quiet").mkdir()
        monkeypatch.setattr(watchfiles, "watch", watch_another_folder)
    (link := tmp_path / "current").symlink_to(file.parent)
    with (live := LiveDesk(link)).watching():
        if change == "link":
            file = shutil.copytree(file.parent, tmp_path / "next") / file.name
            (tmp_path / "draft").symlink_to(file.parent)
            (tmp_path / "draft").replace(link)
        file.write_text("".join(lines[:30]))

        def is_served():
            # The watch may have begun after the edit.
            if change == "reported":
                (file.parent / ".touched").touch()
            return live.desk.model.case_count == 30

        eventually(is_served)


def test_a_start_waits_for_a_file_that_is_being_written(cases):
    file, lines = cases

    def write_slowly():
        for count in range(10, 41, 10):
            file.write_text("".join(lines[:count]))
            time.sleep(0.4)

    file.write_text("".join(lines[:4]))
    threading.Thread(target=write_slowly).start()
    assert LiveDesk(file.parent).desk.model.case_count == 40


@pytest.mark.parametrize("file", ["model.onnx", "model.onnx.data", "tokenizer.json"])
def test_a_truncated_model_in_the_cache_is_made_again(file, tmp_path, monkeypatch):
    name = Settings().embedding_model
    whole = pretrained.converted("embedding", name)
    expected = networks.embedding_network(name)(["the printer"])
    monkeypatch.setenv("AFP_CACHE_DIR", str(tmp_path))
    damaged = shutil.copytree(whole, tmp_path / "networks" / whole.name)
    os.truncate(damaged / file, 1000)
    # Converting takes most of a minute, and is what has just made `whole`.
    monkeypatch.setattr(
        pretrained, "_convert", lambda _, __, folder: shutil.copytree(whole, folder)
    )
    assert networks._network.__wrapped__("embedding", name)(["the printer"]) == pytest.approx(
        expected, abs=1e-5
    )
