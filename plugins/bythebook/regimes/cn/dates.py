"""Dates and times as WPS, Excel and Oracle print them in Chinese."""

from bythebook.intake.dates import MONTHS, DateWords

WORDS = DateWords(
    spellings={
        "(?<=[二三])十(?=[一二三四五六七八九])": "",
        "(?<=[二三])十|[○零]": "0",
        "十(?=[一二三四五六七八九])": "1",
        "十": "10",
        r"\s*\(?(?:星期|周)[一二三四五六日天]\)?\s*": " ",
        **{numeral: str(digit) for digit, numeral in enumerate("〇一二三四五六七八九")},
        **{rf"-\s*0?{number}\s*月\s*-": f"-{month}-" for number, month in enumerate(MONTHS, 1)},
        r"([0-9]+)[时時点]([0-9]+)分([0-9]+)秒": r"\1:\2:\3",
        r"([0-9]+)[时時点]([0-9]+)分": r"\1:\2",
        r"\s*上午\s*([0-9][0-9:.]*)": r" \1 AM",
        r"\s*下午\s*([0-9][0-9:.]*)": r" \1 PM",
        "上午": "AM",
        "下午": "PM",
        "日(?=[0-9])": "日 ",
    }
)
