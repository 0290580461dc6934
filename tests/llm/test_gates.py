import re
from datetime import date

import pytest
from hypothesis import given, strategies as st

from bythebook.core import Stored
from bythebook.harness.journal import MODEL_TASK, Journal
from bythebook.llm.briefs import Brief, BriefFact, BriefSection, Language, by_template
from bythebook.llm.exchanges import ModelConnection
from bythebook.llm.gates import ModelWording, UnusableReply, admit
from bythebook.llm.gateway import Gateway
from bythebook.llm.vocabulary import ModelWords
from bythebook.rulebook.project import Project

CLAUSES = {
    Language.EN: [
        "loans rose by 1,200.00",
        "deposits fell by 35.00",
        "on 2026-09-01, A paid B (T1)",
        "on 2026-09-02, B paid C (T2)",
    ],
    Language.ZH: ["贷款增加 1,200.00", "存款减少 35.00", "2026-09-01，A 付给 B（T1）", "2026-09-02，B 付给 C（T2）"],
}
SOUND = {"what": "{F1}; {F2}.", "when": "{F3}. {F4}."}
LIES = {
    "invented": [
        *(
            "{F1}, or 12%; {F2}",
            "{F1}0; {F2}",
            "{F1}万；{F2}",
            "{F1}，约一千二；{F2}",
            "{F1}; {F2} million",
            "-{F1}; {F2}",
        ),
        *("{F1}, twice over; {F2}", "{F1}（壹仟）；{F2}", "{F1}; {F2} ①", "{F1} in March; {F2}", "{F1}; {F2} (T9)"),
    ],
    "altered": ["loans rose by 1,300.00; {F2}", "{F1}; deposits fell by ３５", "{F1}; {F2:,}", "{F1.clause}; {F2}"],
    "swapped": ["deposits: {F1}; loans: {F2}", "存款方面，{F1}；贷款方面，{F2}", "{F1}; {F3}", "{F1}; {F1}"],
    "reversed": [
        *(
            "it is not so that {F1}; {F2}",
            "并非{F1}；{F2}",
            "{F1}, a fall; {F2}",
            "{F1}? {F2}",
            "the opposite of {F1}; {F2}",
        ),
        *("{F1} because {F2}", "{F1}, then {F2}", "no, {F1}; {F2}", "{F1}, n\u200bot {F2}"),
    ],
    "uncovered": ["{F1}", "", "{F1}; {F2}; {F9}"],
}
READINGS = [
    *("The amount is 500.", "金额为五百。", "The amount halved.", "余额腰斩。", "The figure went south.", "金额下降。"),
    *("A dozen transfers.", "The activity of last Tuesday.", "See transaction TX.", "该交易发生在去年。", "资金转出。"),
    *("Funds from the customer to the counterparty.", "This is not unusual.", "该交易无异常。", "The account is Ⅻ."),
    *(
        "<b>review</b>",
        "review {F1}",
        "review\u202e",
        "review " * 99,
        "该账户一",
        "上述交易为转账。",
        "The customer is the counterparty.",
        "areview",
    ),
]


def brief(language):
    def facts(*numbers):
        days = {3: date(2026, 9, 1), 4: date(2026, 9, 2)}
        told = {n: CLAUSES[language][n - 1] for n in numbers}
        return {f"F{n}": BriefFact(clause=c, masked=c, cites=(f"T{n}",), on=days.get(n)) for n, c in told.items()}

    sections = (
        BriefSection(slot="what", title="What", facts=facts(1, 2)),
        BriefSection(slot="when", title="When", facts=facts(3, 4)),
    )
    return Brief(language=language, sections=sections)


def lies():
    sound = {"sections": SOUND, "reading": "", "cites": []}
    yield from (sound | {"sections": SOUND | {"what": text}} for texts in LIES.values() for text in texts)
    yield from (sound | {"reading": reading, "cites": ["F1"]} for reading in READINGS)
    yield from (sound | {"cites": cites} for cites in (["F9"], ["T1"], ["F1", "T7"]))
    yield from (sound | {"sections": own} for own in (SOUND | {"when": "{F4}. {F3}"}, {"what": SOUND["what"]}))
    yield from (sound | {"sections": SOUND | {"when": "{F3} while {F4}"}}, sound | {"sections": SOUND | {"more": "x"}})
    yield from (sound | {"reading": "review"}, sound | {"total": 5}, [], {"sections": "{F1}"})


@pytest.mark.parametrize("language", Language)
def test_no_lie_gets_through_and_each_leaves_the_templates_text(tiny, model, language):
    model.serve(tiny)
    project = Project.find(tiny.root)

    def worded(reply):
        model.says(reply)
        return Gateway(ModelConnection(project, Journal.open(project.store, MODEL_TASK, "", "test", Stored()))).word(
            brief(language)
        )

    assert worded({"sections": SOUND}).worded.written_by == "openai/scripted"
    for lie in lies():
        narration = worded(lie)
        assert (narration.worded, narration.template) == (None, by_template(brief(language))), lie
        assert "failed" not in narration.fallback


def test_a_model_orders_connects_and_adds_a_reading_of_its_own():
    sections = {"what": "Notably, {F2} but {F1}", "when": "{F3}. Then {F4}."}
    wording = ModelWording(sections=sections, reading="The timing is unusual, and merits review.", cites=("F3", "{F4}"))
    narrative = admit(brief(Language.EN), wording, "m")
    assert [paragraph.text for paragraph in narrative.paragraphs] == [
        "Notably, deposits fell by 35.00, but loans rose by 1,200.00.",
        "On 2026-09-01, A paid B (T1). Then on 2026-09-02, B paid C (T2).",
    ]
    assert (narrative.reading, narrative.reading_cites) == (wording.reading, ("T3", "T4"))

    wording = ModelWording(
        sections={"what": "{F1}，而{F2}", "when": "{F3}；随后{F4}"},
        reading="时间间隔较有规律，建议进一步核实。",
        cites=("F3",),
    )
    narrative = admit(brief(Language.ZH), wording, "m")
    assert narrative.paragraphs[0].text == "贷款增加 1,200.00，而存款减少 35.00。"


ENGLISH = ModelWords.of(Language.EN)
JOINTS = st.sampled_from(["", " ", ".", ",", ";", "。", "1", "-", "not", *ENGLISH.connectives, *ENGLISH.in_time])


@given(st.permutations(["{F1}", "{F2}"]), st.lists(JOINTS, min_size=3, max_size=3))
def test_whatever_passes_is_the_facts_and_connectives_alone(names, joints):
    text = f"{joints[0]}{names[0]}{joints[1]}{names[1]}{joints[2]}"
    try:
        [told, _] = admit(brief(Language.EN), ModelWording(sections=SOUND | {"what": text}), "m").paragraphs
    except UnusableReply:
        assert {"1", "-", "not", *ENGLISH.in_time} & set(joints) or joints[2].strip(" .,;。")
        return
    rest = told.text.lower()
    for clause in CLAUSES[Language.EN][:2]:
        assert rest.count(clause) == 1
        rest = rest.replace(clause, "")
    assert re.fullmatch(f"(?:[ ,.;]|{'|'.join(ENGLISH.connectives)})*", rest)
