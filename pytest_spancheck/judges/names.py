"""Tells names from other words by their spelling and their place in a sentence."""

import re

from rapidfuzz import fuzz

from pytest_spancheck.judges.edits import Sentence
from pytest_spancheck.text.vocabulary import MONTHS, NATIONALITIES, WEEKDAYS, word_set
from pytest_spancheck.text.words import Word, is_unspaced, language

_COMMON_ENDING = re.compile(
    r"(?:[^aiosu]s|ing|ly|ed|[st]ion|ment|ness|ity|[ae]nce|age|ery|ure|ship|ful|ive|ous|able|al|ee|[^t]er)$"
)
_GERMAN_NOUN_ENDING = re.compile(r"(?:ung|heit|keit|schaft|tion|tät|ungen|nis)$")
_GERMAN_DETERMINER = re.compile(r"(?:das|[a-zäöüß]*(?:e|e[mnrs])|[aiz]u?m|ein|kein|zur|pro)$")
_GERMAN_PREPOSITIONS = frozenset(["wurde", "hatte", "gegen", "über", "unter", "oder", "wie", "sagte"])
# The characters that spell foreign names, and those that end the name of a place or a body.
_TRANSLITERATING = frozenset(
    "阿埃艾爱安奥巴柏拜班邦保堡鲍贝本比彼波伯勃博布查达戴丹道德登迪蒂丁顿敦多厄恩尔法菲费芬佛弗夫福盖冈哥格根古"
    "哈海汉豪赫亨华霍基吉加贾杰捷金卡凯坎康柯科克肯库拉莱兰朗劳勒雷里利莉丽林琳卢鲁路伦罗洛马玛迈麦曼梅蒙米摩莫姆穆"
    "纳娜奈内尼妮纽诺欧帕潘佩皮普奇齐乔切琼萨塞赛桑瑟森沙莎圣施什史斯丝苏索塔泰坦汤特提图托瓦威韦维温沃乌西希锡谢辛"
    "休逊雅亚耶伊因英尤约泽扎詹兹黎"
)
_PLACE_ENDINGS = frozenset("市省州县国镇村港岛河湖山")
_PLACES = re.compile(
    "北京|上海|天津|重庆|广州|深圳|南京|杭州|武汉|成都|西安|香港|台北|东京|日本|欧洲|亚洲|美洲"
)
_CONTINENTS = word_set("Europe EU EEA Asia Africa Oceania Americas Scandinavia Iberia Caribbean")
_COUNTRIES = word_set("""
    US USA U.S. States America UK U.K. Kingdom Britain England Scotland Wales Ireland France Germany Spain
    Portugal Netherlands Belgium Switzerland Austria Poland Sweden Norway Denmark Finland Greece Turkey Russia
    Ukraine China Japan Korea India Pakistan Indonesia Vietnam Thailand Israel Iran Egypt Nigeria Kenya Canada
    Mexico Brazil Argentina Chile Colombia Australia Zealand Italy
""")


def is_name(word: Word, sentence: Sentence) -> bool:
    """Whether a word's capital letter is more than grammar asks for."""
    text = word.text
    if word.kind != "word" or text.islower() or not any(map(str.isupper, text)):
        return False
    if not text[1:].islower():
        return True
    before, after = sentence.before(word), sentence.after(word)
    if language(sentence.text) == "german":
        lead = before.text.lower() if before and (before.text.islower() or before.kind == "stop") else ""
        determined = _GERMAN_DETERMINER.match(lead) and lead not in _GERMAN_PREPOSITIONS
        counted = before is not None and before.kind == "number"
        return not (determined or counted or _GERMAN_NOUN_ENDING.search(text))
    if before or (after and after.kind == "word" and after.text[0].isupper()):
        return True
    # A first word has a capital anyway. A name is no plural or abstract noun, and takes no object.
    takes_object = after is not None and after.key in ("the", "a", "an", "your", "it", "us")
    return not (takes_object or _COMMON_ENDING.search(text))


def are_names(run: list[Word], sentence: Sentence) -> bool:
    """Whether some neighbouring words are a name, or part of one."""
    text = "".join(word.text for word in run)
    if not is_unspaced(text):
        # A name may hold a number or a small word, as `Formula One` and `All Saints` do.
        proper = [word for word in run if word.kind not in ("number", "relation") or not word.text.istitle()]
        return bool(proper) and all(is_name(word, sentence) for word in proper)
    start = sentence.text.find(text)
    around = sentence.text[max(0, start - 1) : start + len(text) + 1]
    foreign = sum(char in _TRANSLITERATING or char == "·" for char in around)
    return start >= 0 and (
        foreign >= max(2, len(text) * 0.6) or around[-1] in _PLACE_ENDINGS or bool(_PLACES.search(around))
    )


def is_within(ours: list[Word], claim: Sentence, theirs: list[Word], source: Sentence) -> bool:
    """Whether the claim names one month or day, and the source a span of them that may hold it."""
    for kind in (MONTHS, WEEKDAYS):
        if ours[0].text in kind and theirs[0].text in kind:
            counts = [sum(word.text in kind for word in each.terms) for each in (claim, source)]
            return counts[0] == 1 < counts[1]
    return False


def differ_in_kind(ours: list[Word], theirs: list[Word]) -> bool:
    """`In Paris` and `in the French capital` agree."""
    return (ours[0].text in NATIONALITIES) != (theirs[0].text in NATIONALITIES)


def is_wider_place(ours: Word, theirs: Word) -> bool:
    """Whether one is a continent or a large country, and the other could lie in it."""
    if theirs.text in _CONTINENTS:
        return False
    return ours.text in _CONTINENTS or (ours.text in _COUNTRIES and theirs.text not in _COUNTRIES)


def may_be_one_name(ours: list[Word], theirs: list[Word]) -> bool:
    """Whether one could be an abbreviation, an adjective or another spelling of the other."""
    first, second = ("".join(word.text for word in run).casefold().replace(".", "") for run in (ours, theirs))
    if first.startswith(second) or second.startswith(first) or fuzz.ratio(first, second) > 80:
        return True
    if any(first in group and second in group for group in _SAME_PLACE):
        return True
    return _abbreviates(first, theirs) or _abbreviates(second, ours)


_SAME_PLACE = (
    {"us", "usa", "america", "american", "unitedstates"},
    {"uk", "britain", "british", "greatbritain", "unitedkingdom"},
    {"netherlands", "holland", "dutch"},
)


def _abbreviates(short: str, run: list[Word]) -> bool:
    initials = "".join(word.text[0] for word in run).casefold()
    return len(run) > 1 and (short.startswith(initials) or initials.startswith(short))
