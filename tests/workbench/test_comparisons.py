"""Comparing with the manual return, ruling on the differences, and gray forms."""

import io

from openpyxl import load_workbook

RUN = "r-0001"
SLIPS = {"L1[2.2.B]": "4200", "L1[2.1.B]": "-1200", "L1[2.1.A]": "-1"}


def manual(project, name, changes, forms=("L1",)):
    cells = {cell: row for cell, row in project.cells(RUN).items() if row["form"] in forms}
    lines = (f"{row['form']},{row['row']},{row['column']},{changes.get(c, row['filed'])}\n" for c, row in cells.items())
    (project.root / name).write_text("form,row,column,value\n" + "".join(lines), "utf-8")
    return project.root / name


def compare(visitor, *files):
    visitor.go(f"/runs/{RUN}").page.evaluate("document.getElementById('comparing').open = true")
    visitor.page.set_input_files("#compare [name=files]", files)
    return visitor.press("#compare button")


def rulings(project):
    differences = project("status", "c-0002", "--json").json["differences"]
    return {one["cell"]: one["ruling"] for one in differences if one["ruling"]}


def test_a_comparison_says_what_it_compared_links_its_workbook_and_presets_no_ruling(workbench, ran):
    maker = workbench.open(ran, "maker", "/comparisons")
    assert compare(maker, manual(ran, "手工报表.csv", SLIPS)) == ""
    listed = maker.go("/comparisons").text("#c-0002")
    assert all(words in listed for words in ("手工报表.csv", "L1", "1998", RUN, "maker", "3 of 3 await"))

    checker = workbench.open(ran, "checker", "/comparisons/c-0002")
    sheet = load_workbook(io.BytesIO(checker.download("#workbook")[1])).worksheets[0]
    assert {row[0].value for row in sheet} > SLIPS.keys()
    assert checker.page.input_value("#rule [name=ruling]") == ""
    checker.page.check("#cause-sign [data-ticks]")
    checker.page.fill("#rule [name=comment]", "Typed with a minus.")
    checker.page.press("#rule [name=comment]", "Enter")
    assert rulings(ran) == {}

    checker.page.select_option("#rule [name=ruling]", "manual_wrong")
    assert checker.press("#rule button") == ""
    assert rulings(ran) == {"L1[2.1.B]": "manual_wrong", "L1[2.1.A]": "manual_wrong"}
    assert checker.text("#open b") == "1"


def test_several_files_are_compared_together_and_a_cleared_difference_is_not_ruled_on(workbench, shapes):
    maker = workbench.open(shapes, "maker", "/comparisons")
    other = next(form for form in shapes.find(RUN).forms if form != "L1")
    both, second = manual(shapes, "both.csv", SLIPS, ("L1", other)), manual(shapes, "second.csv", {}, (other,))
    assert "in each of both.csv, second.csv" in compare(maker, both, second)
    assert shapes("comparisons", "--json").json["comparisons"] == []

    assert compare(maker, both) == ""
    maker.page.check("#cause-sign [name=cause]")
    maker.page.uncheck("[name=cell][value='L1[2.1.A]']")
    maker.page.select_option("#rule [name=ruling]", "definition_unclear")
    maker.page.fill("#rule [name=comment]", "To be asked.")
    assert maker.press("#rule button") == ""
    assert rulings(shapes) == {"L1[2.1.B]": "definition_unclear"}

    assert compare(maker, manual(shapes, "first.csv", {}), second) == ""
    assert all(name in maker.text("#comparisons") for name in ("first.csv", "second.csv"))


def test_a_form_is_made_gray_and_proposed_for_graduation(workbench, ran):
    ran.edit("bythebook.yaml", "entities:", "gray_periods: 1\nentities:")
    maker = workbench.open(ran, "maker", "/comparisons")
    maker.page.click("#graying summary")
    assert maker.page.input_value("#make-gray [name=form]") == ""
    maker.page.select_option("#make-gray [name=form]", "L1")
    maker.page.fill("#make-gray [name=reason]", "On trial.")
    maker.page.check("#make-gray [type=checkbox]")
    assert maker.press("#make-gray button") == ""
    assert "0 / 1" in maker.text("#gray-L1")

    ran("compare", RUN, manual(ran, "manual.csv", {}))
    assert "1 / 1" in maker.go("/comparisons").text("#gray-L1")
    maker.page.fill("#gray-L1 [name=reason]", "It agrees.")
    assert maker.press("#gray-L1 button") == ""
    assert "awaits approval" in maker.go("/comparisons").text("#gray")
