"""How China's regulations, and the instructions to its forms, label their provisions."""

from bythebook.assist.search.vocabulary import ROMAN, Rank, RegulationWords

_COUNTED = "[〇零一二三四五六七八九十百千0-9０-９]{1,8}"

WORDS = RegulationWords(
    labels=(
        (Rank.PART, rf"(第\s*{_COUNTED}\s*(?:部分|编)|附[件录]\s*{_COUNTED}?(?=[\s:：]|$)){{then}}"),
        (Rank.CHAPTER, rf"(第\s*{_COUNTED}\s*章){{then}}"),
        (Rank.SECTION, rf"(第\s*{_COUNTED}\s*节){{then}}"),
        (Rank.ARTICLE, rf"(第\s*{_COUNTED}\s*条(?:之[一二三四五])?)(?![所规的第、至和中]){{then}}"),
        (Rank.MAJOR, r"([一二三四五六七八九十]{1,3})\s*、\s*"),
        (Rank.MINOR, r"([（(][一二三四五六七八九十]{1,3}[）)])\s*"),
        (Rank.ASIDE, rf"(第\s*{ROMAN}\s*部分)(?:[\s:：]+|$)"),
    ),
    amount_marks="万亿元",
    form_title=rf"(?P<code>[A-Z]{{1,2}}[0-9][0-9A-Z]{{0,2}}(?:[_-](?:{ROMAN}|[0-9]))*(?:\([a-z]\))?)\s*"
    r"(?P<title>[^\W0-9_][^\[=。，；]*|《.*)",
    form_line=r"[^\W0-9A-Za-z]{0,4}[:：]?[\[【]\s*(?P<id>[0-9][0-9a-z.．]*|[A-Z][0-9]?(?![a-z]))?"
    r"(?P<term>[^\]】]*)[\]】](?!\s*[-+=<>≤≥＝])",
    caption="[\u4e00-\u9fff]{2,10}",
    effective_date=r"自\s*(?P<year>[0-9]{4})\s*年\s*(?P<month>[0-9]{1,2})\s*月\s*(?P<day>[0-9]{1,2})\s*日"
    r"\s*起\s*(?:施行|实施|执行|生效)",
)
