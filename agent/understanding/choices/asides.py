"""Words that mention a thing without choosing it."""

from agent.understanding.patterns import pattern

# "Is the blue one in stock?", but not "can I get it in blue?".
_INQUIRY = pattern(
    r"(?:^|(?<=[.!?,;]))(?: ?(?:and|but|so|also|wait|hmm|ok)\b)? ?"
    r"(?:(?:is|are|does|do|did|will|was) (?:the|it|there|they|you|u|that|this|those|these)\b(?! possible| ok)"
    r"|(?:what|which|how|when|why)\b(?! about| i\b))(?:[^.!?;]|\.\d)*(?:\?(?! if (?:so|yes))|[.!;]|$)",
    r"[^,。!?;]*(?:有没有|多少钱|什么|哪些|(?<!没)有[^,。!?;]{0,12}[吗么]|[贵大小好]吗)[^,。!?;]*\??",
)
# "The bag that came with the lamp".
_COMPANY = pattern(
    r"\b(?:came|arrived|received|bought|ordered|got)(?: together| along)? with (?:the|my|an?) "
    r"[a-z-]+(?: [a-z-]+)?(?<! for)(?<! and)(?<! to)\b"
)
# "The laptop already comes with a charger, so I don't need it" is about the charger.
_INCLUDES = pattern(
    r"\b(?:the|my) (?:[a-z\d-]+ ){1,5}?(?:(?:already )?(?:comes with|includes)|already has) "
    r"(?:an?|its own)\b(?=.*\b(?:need|extra|spare|separate|second)\b)",
    r"[^,。]{1,12}(?:自带|已经[带配送])了?(?=.*(?:不需要|不要|不用|多余))",
)


def without_asides(folded: str) -> str:
    return _COMPANY.sub(" ", _INQUIRY.sub(" ", _INCLUDES.sub(" the", folded)))
