"""How many units of one line a message is about: one, in "I paid for three and only got two"."""

from agent.understanding.patterns import clauses, pattern
from agent.understanding.values.numbers import number_in

_COUNT = pattern(
    r"(?<![\w#$£€.,:-])(?<!size )(?<!the )(?<!that )(?<!this )(?<!new )(?<!no )(?<!which )(?<!number )"
    r"(?P<n>\d\d?|one|two|three|four|five|six|seven|eight|nine|ten|a single)(?![\w%-]|[.,:]\d)"
    r"(?! ?(?:days?|weeks?|months?|years?|hours?|times?|more thing|kids|inch|gb|pack))",
    r"(?<![第\d周期])(?P<m>\d\d?|[一两二三四五六七八九十俩仨])(?=[个件只双台条套本把盏副袋包盒瓶罐份]"
    r"|(?<=[俩仨]))(?!个?[月星小])",
)
_OF = pattern(r"\bof (?:the |my |those |these )?$")
# What is said of the units that are left alone, before their number or after it.
_LEFT = pattern(
    r"(?<!n't )(?<!nt )(?<!not )(?<!never )\b(?:keep(?:ing)?|kept|need(?:ed)?|got|received?|have|other"
    r"|sent|using|use|hold(?:ing)? on to|leave|down to|reduce\w* (?:it )?to|there (?:was|were|are|is))"
    r"(?: only| just| the| are)* $",
    r"(?:留[下着]?|收到了?|到了|[发来给]了|有|需要|用得[上了着]|另外|其[他余]|剩下的?|减[到成为]|那)$",
)
_IS_LEFT = pattern(
    r"^(?: \w+){0,3}? (?:(?:is|are|were|was|work|works|arrived|came) (?:\w+ )?"
    r"(?:fine|ok|okay|good|enough|perfect)|(?:can )?stay|i'?(?:m|ll) keep"
    r"|(?:came|arrived|turned up|showed up)(?! broken| damaged| cracked| smashed| in ))",
    r"^.{1,6}?(?:留|没问题|是好的|好好的|没事|不退|够了|够用)",
)
_IS_MEANT = pattern(
    r"\b(?:return\w*|refund\w*|send\w* back|back|remov\w*|cancel\w*|exchang\w*|swap\w*|replac\w*"
    r"|missing|short|brok\w+|crack\w+|smash\w+|shatter\w+|damaged|faulty|torn|leak\w*|dead|pieces"
    r"|too many|extra|spare)\b",
    r"[退换少缺漏差坏碎破裂补]|多[买拍了]|去掉|取消",
)
_RULED_OUT = pattern(r"\bnot (?:all |for )*$|(?:不是|不用退?|别退?)$")
_JOINT = pattern(r" (?=(?:and|but|so|because) )|(?<=[^\x00-\x7f]) |(?=[但只])")


def count_meant(folded: str, most: int) -> int | None:
    """None if no number says so. `most` is how many there are."""
    meant, left, plain = list[int](), list[int](), list[int]()
    for clause in (part for start, end in clauses(folded) for part in _JOINT.split(folded[start:end])):
        for found in _COUNT.finditer(clause):
            words, before, after = found["n"] or found["m"], clause[: found.start()], clause[found.end() :]
            count = {"a single": 1, "俩": 2, "仨": 3}.get(words) or int(number_in(words) or 0)
            if not 0 < count < most or _OF.search(before) or _RULED_OUT.search(before):
                continue
            is_told = bool(_IS_MEANT.search(clause))
            is_left = _IS_LEFT.match(after) or (_LEFT.search(before) and not _IS_MEANT.search(after))
            (left if is_left else meant if is_told else plain).append(count)
    return next(iter([*meant, *(most - count for count in left), *plain[:1]]), None)
