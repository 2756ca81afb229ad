"""Words that mention a thing without choosing it."""

from agent.understanding.patterns import pattern

# "Is the blue one in stock?", but not "can I get it in blue?".
_INQUIRY = pattern(
    r"(?:^|(?<=[.!?,;]))(?: ?(?:and|but|so|also|wait|hmm|ok)\b)? ?"
    r"(?:(?:is|are|does|do|did|will|was) (?:the|it|there|they|you|u|that|this|those|these)\b(?! possible| ok)"
    r"|(?:what|which|how|when|why)\b(?! about| i\b))(?:[^.!?;]|\.\d)*(?:\?(?! if (?:so|yes))|[.!;]|$)",
    r"[^,。!?;]*(?:有没有|多少钱|什么|哪些|(?<!没)有[^,。!?;]{0,12}[吗么]|[贵大小好]吗)[^,。!?;]*\??",
)


def without_asides(folded: str) -> str:
    return _INQUIRY.sub(" ", folded)
