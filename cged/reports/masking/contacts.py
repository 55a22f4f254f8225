"""Where an essay gives an address, a telephone number, an account or a student number."""

from __future__ import annotations

import re
from collections.abc import Iterator

_WORD = r"[A-Za-z0-9_]"
_ACCOUNT = rf"{_WORD}(?:[A-Za-z0-9_.+/#-]{{0,62}}{_WORD})?"
_SPOKEN_DIGIT = "[〇零一幺二三四五六七八九]"
_SERVICE = (
    "微信|微博|抖音|小红书|脸书|推特|钉钉|扣扣|[账帐][号户]|用户名|密码|邮箱|电邮|邮件|信箱|"
    "电话|手机|分机|学号|学生[证卡]|[考座编工]号|证件|护照|身份证|邮编|房间号|号码|"
    "(?<![A-Za-z])(?i:qq|vx|wx|wechat|line|ig|ins|instagram|whatsapp|facebook|fb|kakao ?(?:talk)?|"
    "telegram|skype|discord|zalo|tiktok|twitter|id|e-?mail|tel|phone|student number)(?![A-Za-z])"
)
_OF_IT = "(?:的|号|码|[账帐]号|地址|名|(?i:id)| ){0,4}"
_IS = r"(?:就?[是为叫:]| is ){1,2}[ \"“「]{0,3}"
_LIKE_A_CODE = (
    r"(?=[A-Za-z0-9]{0,30}(?:_|[A-Za-z]-?\d{3}|\d{4}[A-Za-z]|\d{6}))(?=_{0,9}[A-Za-z0-9])"
)
_CLAUSE = r"[^\n,。;!?]"
_HOUSE_NUMBER = r"(?:\d ?[栋幢]|[\d一二三四五六七八九十] ?(?:[号室巷弄]|单元)|\d{3}(?![\d年]))"
_AT = r"(?:@|\(at\)|\[at\])"
_FORMS = [
    rf"(?<!{_WORD})({_ACCOUNT} ?{_AT} ?{_ACCOUNT}(?:[。.] ?(?:com|org|net|edu|cn)(?![a-z]))?)",
    rf"(@{_ACCOUNT})",
    r"((?:https?://|www\.)[!-~]+)",
    rf"(?:{_SERVICE}){_OF_IT}{_IS}({_ACCOUNT}(?: \d+)*|{_SPOKEN_DIGIT}{{3,}})",
    # Without 是, only what no brand looks like: 手机 iPhone stays.
    rf"(?:{_SERVICE}){_OF_IT}(?=[A-Za-z_.-]{{0,30}}\d{{3}}|[a-z]{{4}})({_ACCOUNT})",
    rf"(?<!{_WORD}){_LIKE_A_CODE}({_ACCOUNT})",
    rf"((?:{_SPOKEN_DIGIT}[ -]?){{7,}})",
    rf"(?:[地住]址[是为在]|住在|宿舍[是在]|家在)(?={_CLAUSE}{{0,40}}{_HOUSE_NUMBER})({_CLAUSE}{{1,60}})",
    r"[地住]址 ?:([^\n。;!?]{1,60})",
]
_CONTACTS = [re.compile(form) for form in _FORMS]
_GROUPED_DIGITS = re.compile(r"\+?\(?(?<!\d)\d++(?:(?:\) ?| ?\(| ?[-‐–—] ?|[ .·]|\n(?=\d{3}))\d+)+")
_DATE_OR_RANGE = re.compile(
    r"(?:19|20)\d\d(?:[ .–—-]+\d\d?){2}(?: \d\d?)?|(?:\d\d?[ .–—-]+){2}(?:19|20)\d\d"
    r"|(?:19|20)\d\d[ –—-]+(?:19|20)\d\d|\d*00[ –—-]+\d*00"
)
_FEWEST_DIGITS = 7


def contact_spans(text: str) -> Iterator[tuple[int, int]]:
    """`text` is in simplified script, with ASCII for full-width forms."""
    for form in _CONTACTS:
        yield from (found.span(1) for found in form.finditer(text))
    for number in _GROUPED_DIGITS.finditer(text):
        digits = sum(map(str.isdigit, number[0]))
        if digits >= _FEWEST_DIGITS and not _DATE_OR_RANGE.fullmatch(number[0]):
            yield number.span()
