import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from statistics import mean

import pytest
import yaml
from hypothesis import given, strategies as st

from bythebook.assist.search.index import SearchIndex
from bythebook.assist.search.search import Search
from bythebook.core import Period
from bythebook.rulebook import template
from bythebook.rulebook.project import Project
from tests.support import ROOT


@pytest.fixture(scope="module")
def search(new_areas_bank):
    return Search(SearchIndex(Project.find(new_areas_bank.root), Period.parse("2026-09")))


def outcomes(search, name):
    """For each question that has an answer, whether it was found; and for each that has none, whether that was said."""
    questions = yaml.safe_load((Path(__file__).parent / f"questions/{name}.yaml").read_bytes())
    hits = [({hit.id for hit in search.find(q["ask"]).hits}, q["answers"]) for q in questions]
    found = [not ids.isdisjoint(answers) for ids, answers in hits if answers]
    unknown = [not ids for ids, answers in hits if not answers]
    print(name, f"recall at 5: {sum(found)} of {len(found)}; unknown: {sum(unknown)} of {len(unknown)}")
    return found, unknown


def test_recall_and_unknown(search):
    (seen_found, seen_unknown), (found, unknown) = outcomes(search, "seen"), outcomes(search, "held_out")
    assert mean(seen_found + found) >= 0.95
    assert mean(seen_unknown + unknown) >= 0.9
    assert min(mean(found), mean(unknown)) >= 0.9


@pytest.mark.parametrize(
    ("asked", "wanted", "unwanted"),
    [("不良贷款", "不良", "逾期"), ("贴现", "贴现", "转贴现"), ("展期", "展期", "重组")],
)
def test_terms_not_to_be_confused_are_kept_apart(search, asked, wanted, unwanted):
    found = search.find(asked, 3)
    assert wanted in found.hits[0].title
    assert not any(unwanted in hit.title for hit in found.hits)
    assert unwanted in found.cautions[0].zh


@pytest.mark.parametrize(
    ("asked", "first_two"),
    [("普惠型小微", {"s71.inclusive_small", "S71_I[6]"}), ("不良贷款", {"loans.risk_class", "G01_II[1.2]"})],
)
def test_the_regulators_row_and_its_own_definition_come_first(asked, first_two):
    one, other, *_ = Search(SearchIndex(Project.find(ROOT), Period.parse("2026-09"))).find(asked).hits
    assert {one.id, other.id} == first_two
    assert "sum(" not in one.excerpt + other.excerpt


def test_a_form_is_searched_only_where_it_is_not_left_out(search, tmp_path):
    template.init(tmp_path, template.Pack.WHOLE_BANK)
    whole = Search(SearchIndex(Project.find(tmp_path), Period.parse("2026-09")))
    assert whole.find("普惠型小微").hits[0].id == "s71.inclusive_small"
    assert "leverage.ratio" in {hit.id for hit in whole.find("杠杆率").hits}
    assert search.find("杠杆率").status == "unknown"
    assert "repayments" in {hit.id for hit in whole.find("还款计划").hits} - {
        h.id for h in search.find("还款计划").hits
    }


def test_a_column_brings_the_definitions_that_it_feeds(search):
    hits = search.find("并购贷款", 20).hits
    assert hits[0].citation.startswith("G11")
    [column] = [
        entry
        for entry in SearchIndex(Project.find(ROOT), Period.parse("2026-09")).of_tables()
        if entry.id == "loans.acceptor"
    ]
    assert "s63.security" in column.neighbours
    assert any(hit.found_by == "loans.acceptor" for hit in search.find("承兑人类型", 20).hits)


@given(
    st.text(min_size=1, max_size=60).filter(str.strip)
    | st.text("G01S63_I[]. 行列贷款不良A", min_size=1).filter(str.strip)
)
def test_any_text_is_a_question(search, text):
    found = search.find(text[:500])
    assert (found.status == "found") == bool(found.hits)


def test_the_date_is_applied_first_and_a_miss_is_a_gap_until_it_is_filled(areas_bank):
    bank = areas_bank

    def versions(period):
        hits = bank("rulebook", "search", "普惠小微", "--period", period, "--json").json["hits"]
        return [hit["version"] for hit in hits if hit["id"] == "five_areas.inclusive"]

    assert (versions("2026-06"), versions("2026-07")) == (["five_areas.inclusive@1"], ["five_areas.inclusive@2"])
    for _ in range(2):
        answer = bank("rulebook", "search", "飞单", "--json")
        assert (answer.code, answer.json["status"], answer.json["hits"]) == (3, "unknown", [])
    health = bank("rulebook", "health", "--json").json
    assert health["hit_rate"] == {"count": 2, "of": 4, "percent": "50.0"}
    assert "飞单" in [task["subject"] for task in health["worklist"]]
    bank.edit("rulebook/terms.yaml", "[福费廷,", "[飞单, 福费廷,")
    assert "飞单" not in bank("rulebook", "health").out


def test_embeddings_reorder_and_neither_answer_nor_block(bank, monkeypatch):
    asked = []

    class Model(BaseHTTPRequestHandler):
        def do_POST(self):
            texts = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["input"]
            asked.append(self.headers["Authorization"])
            data = [
                {"index": i, "embedding": [1.0, 0.0] if i in (0, 5) else [1.0, 9.0 - i / 9]} for i in range(len(texts))
            ]
            body = json.dumps({"data": data, "model": "m", "usage": {"prompt_tokens": 1, "total_tokens": 1}}).encode()
            self.send_response(200)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    def ids(question):
        return [hit["id"] for hit in bank("rulebook", "search", question, "--limit", "20", "--json").json["hits"]]

    plain = ids("逾期贷款")
    with HTTPServer(("127.0.0.1", 0), Model) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        monkeypatch.setenv("BYTHEBOOK_CONN_MODEL", f"http://:secret@127.0.0.1:{server.server_port}/v1")
        bank.edit("bythebook.yaml", "entities:", "embeddings: {model: openai/m, connection: model}\nentities:")
        assert ids("逾期贷款").index(plain[4]) < 4
        assert ids("资本充足率") == []
        assert asked == ["Bearer secret"]
        server.shutdown()
    assert ids("逾期贷款") == plain
