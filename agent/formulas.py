"""A leading apostrophe keeps a cell text in a spreadsheet. Shopify and WooCommerce write it too."""

import re

# Formulas, and the ids that a spreadsheet would strip of their zeros or round.
NEEDS_GUARD = re.compile(r"'*(\s*[=+\-@＝＋－＠]|[\t\r]|(0\d+|\d{12,})$)")
GUARDED = re.compile(r"'(?='*(\s*[=+\-@＝＋－＠]|[\t\r]|\d+$))")
TEXT_FORMULA = re.compile(r'="([^"]*)"')


def guard(text: str) -> str:
    return f"'{text}" if NEEDS_GUARD.match(text) or GUARDED.match(text) else text


def unguard(text: str) -> str:
    if not text.startswith(("'", '="')):
        return text
    if formula := TEXT_FORMULA.fullmatch(text):
        return formula[1]
    return text[1:] if GUARDED.match(text) else text
