"""What reaches beyond one essay."""


def test_marks_are_accepted_across_the_class_and_habits_are_shown_and_forgotten(
    page, teacher, address
):
    for name in "甲乙丙":
        teacher.paste(f"我吃了了饭，买了一个书，他叫{name}。", name)
    page.open(address)
    page.press("l")
    page.click("dialog .listed:last-child input")
    page.click("dialog .primary")
    assert page.texts(".count") == ["1", "1", "2"]
    page.press("u")
    assert page.texts(".count") == ["2", "2", "2"]

    page.press("k", "dn", "d")
    page.until(lambda: page.texts(".count") == ["1", "1", "1"])
    page.press("s")
    page.until(lambda: page.texts(".count") == ["1", "0", "1"])
    page.click("#open-habits")
    assert page.texts("dialog .quoted") == ["了了饭 → take it out"]
    page.click("#forget-all")
    page.until(lambda: not page.texts("dialog .quoted"))
    page.click("dialog footer button")
    page.until(lambda: page.texts(".count") == ["1", "0", "2"])
