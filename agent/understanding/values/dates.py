from datetime import date, datetime, time

from agent.understanding.patterns import fold, pattern
from agent.understanding.values.numbers import ENGLISH, number_in

MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?"
    r"|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b\.?"
)
_DAY = r"\d\d?(?:st|nd|rd|th)?\b"
_YEAR = r"(?:,? 20\d\d\b)?"
_COUNT = r"[\d一二两三四五六七八九十]{1,3}"
# dateparser is slow and finds a date in almost anything, so it is shown only what these have found.
DATE = pattern(
    r"(?<![\w-])20\d\d[-/.]\d\d?[-/.]\d\d?(?![\w-])",
    r"(?<![\w-])\d\d?[-/.]\d\d?[-/.]20\d\d(?![\w-])",
    rf"\b{_DAY} (?:of )?(?!may (?:be|have|not|i)\b){MONTH}{_YEAR}|\b{MONTH} (?:the )?{_DAY}{_YEAR}",
    rf"\b(?:\d{{1,3}}|an?|{ENGLISH}) (?:day|week|month)s? ago\b",
    r"\b(?:(?:the )?day before yesterday|yesterday|today|tomorrow|last (?:week|month))\b",
    r"\b(?:(?:last|next) )?(?:mon|tues|wednes|thurs|fri|satur|sun)day\b",
    rf"(?:20\d\d年)?{_COUNT}月{_COUNT}[日号]|{_COUNT}(?:天|周|个月)前|[今昨前明后]天",
    r"[上下]?个?(?:周|星期|礼拜)[一二三四五六日天]|上周|上个月",
)
_CHINESE_WEEKDAY = pattern(r"([上下]?)个?(?:周|星期|礼拜)([一二三四五六日天])")
_HAS_YEAR = pattern(r"20\d\d")
_SPELT = pattern(ENGLISH, "[一二两三四五六七八九十]+")


def spot_date(text: str, today: date) -> date | None:
    """The first date. One with no year is taken to be the nearest such day that is not far ahead."""
    found = DATE.search(fold(text))
    if not found:
        return None
    if weekday := _CHINESE_WEEKDAY.fullmatch(found[0]):
        week = {"上": -7, "": 0, "下": 7}[weekday[1]]
        day = min("一二三四五六日天".index(weekday[2]), 6)
        return date.fromordinal(today.toordinal() - today.weekday() + week + day)
    words = _SPELT.sub(lambda number: str(number_in(number[0])), found[0]).replace("号", "日")
    if "月" in words and words.endswith("日") and "年" not in words:
        return _recent(_parse(f"{today.year}年{words}", today), today)
    parsed = _parse(words, today)
    return parsed if _HAS_YEAR.search(words) else _recent(parsed, today)


def _recent(day: date | None, today: date) -> date | None:
    if day is None or (day.month, day.day) == (2, 29):
        return day
    ahead = (day - today).days
    return day.replace(year=day.year - 1) if ahead > 60 else day


def _parse(words: str, today: date) -> date | None:
    import dateparser

    weekday = words.endswith("day") and "yester" not in words and words != "today"
    direction = "future" if words.startswith("next") else "past" if weekday else "current_period"
    parsed = dateparser.parse(
        words.split()[-1] if weekday else words,
        languages=["en" if words.isascii() else "zh"],
        settings={"RELATIVE_BASE": datetime.combine(today, time(12)), "PREFER_DATES_FROM": direction},
    )
    return parsed.date() if parsed else None
