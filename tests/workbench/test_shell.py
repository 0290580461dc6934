"""What every page of the workbench shares."""


def test_a_page_is_in_the_browsers_language_until_another_is_chosen(workbench, ran):
    maker = workbench.open(ran, "maker", "/key", "zh")
    assert "口径库" in maker.text(".site")
    assert "Rulebook" not in maker.page.content()

    with maker.page.expect_navigation():
        maker.page.click("#language")
    assert "Rulebook" in maker.go("/proposals").text(".site")


def test_a_refused_form_keeps_what_was_typed(workbench, ran):
    maker = workbench.open(ran, "maker", "/key")
    maker.page.fill("[name=key]", "no key at all")
    assert "key" in maker.press("#register button")
    assert maker.page.input_value("[name=key]") == "no key at all"

    maker.page.fill("[name=key]", public := ran("new-key", "mine.key", "--no-passphrase", "--json").json["key"])
    assert maker.press("#register button") == ""
    assert maker.text("#key") == public
