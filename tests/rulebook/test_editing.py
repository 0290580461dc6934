"""An edit to a person's YAML changes the one value, however they have laid it out."""

import copy

import yaml
from hypothesis import given, strategies as st

from bythebook.rulebook import editing

WORDS = st.sampled_from(["a", "贷款", "x: y", "#1", "1.10", "😀"])


@given(words=st.lists(WORDS, max_size=3), is_flow=st.sampled_from([True, False, None]), index=st.integers(0, 2))
def test_values_that_shared_an_anchor_stay_as_they_were(words, is_flow, index):
    dates = {"from": "2024"}
    content = [{"note": "说明😀", "dates": dates, "words": words} for _ in range(3)]
    text = f"# Ours.\n{yaml.safe_dump(content, default_flow_style=is_flow, allow_unicode=True)}# The end.\n"
    expected = [copy.deepcopy(one) for one in content]
    expected[index] |= {"dates": {"from": "2027"}, "words": ["new", *words]}

    text = editing.with_scalar(text, [index, "dates", "from"], "2027")
    text = editing.with_first_item(text, [index, "words"], "new")
    assert yaml.load(text, yaml.BaseLoader) == expected
    assert text.startswith("# Ours.\n")
    assert text.endswith("# The end.\n")
