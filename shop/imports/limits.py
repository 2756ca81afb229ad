"""What an import accepts. docs/shop-data.md states the same figures."""

MB = 1024 * 1024

FILE_BYTES = 1024 * MB
ARTICLE_FILE_BYTES = 50 * MB
# A workbook's sheet is held in memory. Its cells are counted from A1 to the last that is not empty.
UNPACKED_BYTES = 300 * MB
SHEET_CELLS = 5_000_000

ROW_CHARACTERS = 1_000_000
COLUMNS = 2_000
JSON_DEPTH = 50
ROWS_ABOVE_HEADER = 30
ROWS_IN_GROUP = 10_000  # of one order, or of one product's variants
ADDRESS_CHARACTERS = 2_000
ATTRIBUTE_CHARACTERS = 20_000
ATTRIBUTE_NAME_CHARACTERS = 190
ATTRIBUTE_NAMES = 5_000
AMOUNT = 10**12 - 1
UNITS = 10**9
UNCOUNTED_STOCK = 999  # for a product that is on sale, but whose stock the shop does not count
PROBLEMS = 20  # reading stops once it has found this many


def file_bytes(kind: str) -> int:
    return ARTICLE_FILE_BYTES if kind == "articles" else FILE_BYTES
