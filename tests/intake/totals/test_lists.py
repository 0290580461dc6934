"""A list that is kept by hand may end in a total, which must be right."""

import pytest

from bythebook.intake.files.short_lists import read_list
from tests.support.project import refused

LIST = "cell,by,why\nL1[1.A],100.50,a\nL1[2.A],-50,b\n"


def cells(tmp_path, text):
    (tmp_path / "list.csv").write_text(text, "utf-8")
    return [row.text("cell") for row in read_list(tmp_path / "list.csv", ["cell", "by"], ["cell"])]


@pytest.mark.parametrize("line", ["合计,50.50,", "Total,50.5,2笔", "合计,,", "共2条", "TRL,2,50.50,0050.50"])
def test_a_right_total_is_no_line_of_the_list(tmp_path, line):
    assert cells(tmp_path, f"{LIST}{line}\n") == ["L1[1.A]", "L1[2.A]"]


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("合计,60,", "row 4 is a total, and gives 60 where by adds up to 50.5"),
        ("(3 rows)", "row 4 is a total of 3 rows, but there are 2"),
        ("TRL,3", "row 4 is a total of 3 rows, but there are 2"),
        ("L1[3.A]", "row 4 has 1 field"),
    ],
)
def test_a_wrong_total_refuses_the_list(tmp_path, line, says):
    with refused(says):
        cells(tmp_path, f"{LIST}{line}\n")


def test_a_line_that_only_begins_like_a_total_is_kept(tmp_path):
    assert cells(tmp_path, f"{LIST}TOTAL,50.50,a reason\nEND001,1,\n")[2:] == ["TOTAL", "END001"]
