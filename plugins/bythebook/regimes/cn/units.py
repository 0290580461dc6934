"""How a unit of money, such as 万元, is stated in Chinese, in pinyin and with the yuan's codes."""

from bythebook.intake.words import UnitWords

_HAN = "\u4e00-\u9fff"
_MONEY = "(?:(?:人民币)?[美欧日港]?元|块钱?|人民币|美金|港币|英镑|克朗)"
_INCLUSIVE = r"\s*(?:\(不?含\))?\s*"
_SIMPLER = str.maketrans("單萬億圓圆仟佰拾幣額為計歐註【】〔〕", "单万亿元元千百十币额为计欧注()()")
# A short Windows-1252 file can pass for GB18030, which reads £m as one character of private use.
_POUNDS = {ord(f"£{scale}".encode("cp1252").decode("gb18030")): f"£{scale.lower()}" for scale in "kKmMbB"}

WORDS = UnitWords(
    variants={**_SIMPLER, **_POUNDS},
    letters=_HAN,
    stray_space=rf"(?<=[{_HAN}])\s+(?=[元位万])",
    scale_words={"fen": -2, "wan(?:yuan)?|wy|w": 4, "yi": 8},
    scale_signs={"十": 1, "百": 2, "千": 3, "万": 4, "亿": 8, "分": -2, "角": -1},
    currency="rmb|cny|yuan",
    native_currency=_MONEY,
    home_currency="人民币",
    base_unit="元",
    base_names=("元", "人民币元", "yuan"),
    after_base=f"、|(?<=元)(?![a-z0-9{_HAN}])",
    label=r"单位\s*(?:units?)?\s*[:=为是均]*",
    amount_label="(?:金额|货币|计量)单位",
    spellings=(
        rf"(?P<unit>[十百千万亿]+\s*{_MONEY})",
        f"(?:(?<![{_HAN}])|(?<=[位为是以币额计]))" + "(?P<unit>[十百千]?[万亿]|千)(?:{end}|(?=计|为单位|{currency}))",
        "(?:{lead}|以)(?P<unit>[分角])(?:{end}|(?=计|为单位))",
        "(?<![a-z])(?P<unit>wan ?yuan)(?![a-z])",
    ),
    titles=("单位[^:]{{0,6}}:[^:]*?([十百千万亿]*{base})",),
    column_suffix="wan|wy|w|fen|[十百千]?[万萬亿億]",
    numeral="[一二两三四五六七八九]",
    before_bound=r"[过于足到至含满]=?|[0-9][十百千万亿元]*\s*[-—–~]",
    after_bound=f"{_INCLUSIVE}(?:[及或]?以[上下内]|级|(?:and|or) (?:over|more|above|less|below))",
    rest_of_range=rf"{_INCLUSIVE}[-—–~至到]\s*[0-9][0-9,.]*\s*[十百千万亿]",
    announcing=r"^\W*(?:注|备注|说明)|均[为以]|以.{1,6}(?:计|为单位)",
    filler="金额|币种|货币|单位|本表|备?注|[均为以计]",
    unit_header="[单單]位|量[纲綱]|dw$",
    factor_header="金[额額]",
    rate_words={"百分[比数点]": -2, "千分[比数]": -3, "万分[比数]|基点": -4},
    per=(
        r"每\s*(?P<count>10{0,6}|[十百千万])(?![0-9.,])\s*(?:单位)?(?:外币|[美欧日港]?元)?",
        r"(?<![0-9.,])(?P<count>10{1,6}|[百千万])\s*(?:单位)?外币",
    ),
    examples=("万元", "千元", "分", "元"),
    multiple=r"[十百千万亿]+\s*[美欧日港]?元",
)
