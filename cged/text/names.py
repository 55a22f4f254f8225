"""Whether a few characters look like a person's name. All text here is in simplified script."""

from __future__ import annotations

import re

from cged.text.lexicon import entry

# The commoner surnames of China, Korea and Vietnam, without those that are mostly function words.
_SURNAME = re.compile(
    "[阮陈黎范黄潘武邓裴杜吴杨][氏文](?=..$)|欧阳|司马|司徒|上官|诸葛|皇甫|夏侯|慕容|令狐|东方|南宫|尉迟|公孙|端木|"
    "[王李张刘陈杨黄赵吴周徐孙马朱胡郭何高林罗郑梁谢宋唐许韩冯邓曹彭曾肖萧田董袁潘于蒋蔡余杜叶程"
    "苏魏吕丁任沈姚卢姜崔钟谭陆汪范金石廖贾夏韦付傅方白邹孟熊秦邱丘江尹薛闫阎段雷侯龙史陶黎贺顾"
    "毛郝龚邵万钱严覃武戴莫孔向汤常温康施文牛樊葛邢安齐易乔伍庞颜倪庄聂章鲁岳翟殷詹申欧耿关兰焦"
    "俞左柳甘祝包宁尚符舒阮柯纪梅童凌毕单季裴霍涂成苗谷盛曲翁冉骆蓝路游辛靳管柴蒙鲍华喻祁蒲房滕"
    "屈饶解牟艾尤阳穆农司卓古吉缪简车项连芦麦褚娄窦戚岑景党宫费卜冷晏席卫米柏宗瞿桂全佟应臧闵苟"
    "邬边卞姬师仇栾隋商刁沙荣巫寇桑郎甄丛仲虞敖巩明佘池查麻苑迟邝官封谈匡鞠惠荆乐冀郁胥南班储栗"
    "燕楚鄢劳奚皮粟冼蔺楼盘满闻厉伊仝区郜海阚花权强帅屠朴盖练廉禹井祖漆巴丰支卿狄平计索宣晋初云"
    "容敬扈晁芮普阙浦戈伏鹿薄邸雍辜羊乌母裘亓修邰赫杭况宿鲜印逯隆茹诸战慕危玉银亢嵇哈湛宾戎勾茅"
    "利居揭尉冶斯元束檀衣展阴昝智幸奉植衡富尧洪赖秋玄具慎罗]"
)
_JAPANESE_SURNAME = re.compile(
    "佐佐木|佐々木|长谷川|铃木|渡[边部]|清水|小[林川野岛]|高[桥木田]|[佐伊加斋齐远近后安工]藤|"
    "[田山中松井吉池桥石前藤冈村福西原竹森内宫上河野坂木青横谷大][田本村口下崎川井岛野山泽原上中]|"
    ".[田藤冈崎泽](?=..$)"
)
# What foreign names are spelt with.
_SOUNDS = frozenset(
    "阿埃艾爱安昂奥巴芭班邦保鲍贝本比彼毕宾波伯博勃卜布查茨达大戴黛丹道德登迪蒂狄丁杜顿多朵俄厄恩尔"
    "法凡菲芬费佛夫弗福芙盖冈戈哥格根古圭果哈海罕汉翰豪赫黑亨侯胡华霍基吉加嘉贾杰捷金卡凯坎康柯科克"
    "肯库夸奎拉莱赖兰朗劳勒雷蕾里理丽利莉力历廉莲列烈林琳隆卢鲁露路伦罗萝洛马玛迈麦曼梅美门蒙米密敏"
    "摩莫默姆木穆那娜纳奈南内尼妮涅宁纽努诺欧帕潘佩彭皮珀普齐奇琪乔切琴琼丘让热日茹瑞若萨塞赛桑瑟森"
    "沙莎山珊尚什诗施史士舒丝思斯松苏索塔泰坦汤特提图托陀瓦万威薇韦维卫温文翁沃乌伍西希茜锡夏谢辛欣"
    "逊雅亚娅扬耶叶伊依因英尤约泽扎詹珍芝朱兹卓佐祖得"
)
_FOREIGN_NAME_TAGS = ("nrt", "nrfg")
# The dictionary's tag for a name, nr, is on many everyday words too, which are far commoner.
_COMMON, _SURELY_A_WORD = 100, 1000
_LONGEST_WORD = 6
_FUNCTION_WORDS = frozenset("我你您他她它的了是很不也都这那个们吗呢吧啊没在有和与跟最太去到就")
_ROLE_ENDINGS = tuple("生人员师者家迷民族座子孩年级班国语")
_ROLES = frozenset(
    {
        "白领",
        "宝贝",
        "帅哥",
        "同屋",
        "室友",
        "学霸",
        "吃货",
        "老外",
        "宅男",
        "宅女",
        "高一",
        "高二",
        "高三",
        "初一",
        "初二",
        "初三",
        "敬礼",
    }
)


def surname_of(run: str) -> str:
    """The surname that it may start with, or nothing."""
    found = _SURNAME.match(run)
    return found[0] if found else ""


def is_word(run: str) -> bool:
    """Whether it is one word of the language, and not known as a name."""
    count, tag = entry(run, (0, "nr"))
    everyday = count >= _SURELY_A_WORD or (count > 0 and run.endswith(_ROLE_ENDINGS))
    return not tag.startswith("nr") or everyday or run in _ROLES


def is_wording(run: str) -> bool:
    """Whether common words make up all of it, as they do a title."""
    ends = [0]
    for end in range(1, len(run) + 1):
        near = (start for start in ends[-_LONGEST_WORD:])
        if any(_is_common(run[start:end]) for start in near):
            ends.append(end)
    return ends[-1] == len(run)


def _is_common(word: str) -> bool:
    if len(word) == 1:
        return word in _FUNCTION_WORDS
    return is_word(word) and entry(word)[0] >= _COMMON


def is_name(run: str) -> bool:
    """Whether its shape alone says so: a surname and a given name, or a foreign name."""
    if len(run) < 2 or _FUNCTION_WORDS.intersection(run[1:]) - set("和有太"):
        return False
    if _is_foreign(run):
        return True
    if is_word(run) or is_wording(run):
        return False
    given = len(run) - len(surname := surname_of(run))
    if surname and 1 <= given <= 2:
        # 马上来 and 白天去 are a word and another; 江小白 is not.
        return given == 1 or len(surname) == 2 or not is_wording(run[:2]) or _could_be_given(run[2])
    return len(run) <= 3 and run[0] in "小阿" and not is_wording(run[1:])


def _could_be_given(character: str) -> bool:
    return character not in _ROLE_ENDINGS and not entry(character)[1].startswith("v")


def _is_foreign(run: str) -> bool:
    count, tag = entry(run)
    if _is_common(run) and not (_SOUNDS.issuperset(run) and count < 3 * _COMMON):
        return False
    if _JAPANESE_SURNAME.match(run) and len(run) <= 6:
        return not run.endswith(("人", "学生"))
    if tag == "ns" or run.endswith("人"):
        return False
    spelt = sum(character in _SOUNDS or character == "·" for character in run)
    return tag in _FOREIGN_NAME_TAGS or (
        spelt >= 0.75 * len(run) and (bool(count) or not is_wording(run))
    )


def could_be_name(run: str) -> bool:
    """Whether nothing speaks against it, as for a given name alone."""
    plain = not _FUNCTION_WORDS.intersection(run) and not run.endswith(_ROLE_ENDINGS)
    wordless = not any(is_word(run[i : i + 2]) for i in range(len(run) - 1))
    return is_name(run) or (2 <= len(run) <= 3 and plain and wordless)
