"""WooCommerce writes its headings in the language of the site."""

import re
from collections.abc import Sequence

from shop.imports.columns import Column
from shop.imports.row import Row
from shop.imports.values.texts import keyword, narrow

# German, French, Spanish, Italian, Portuguese, Dutch, Chinese and Japanese, for an export of some columns.
COLUMNS = (
    Column("Name", "Nom, Nombre, Nome, Naam, 名称, 名字, 名前", True),
    Column("Type", "Typ, Tipo, 类型, タイプ", True),
    Column(
        "Regular price",
        "Regulärer Preis, Normaler Preis, Tarif régulier, Prix de base, Precio normal, Prezzo di listino,"
        "Preço normal, Preço, Reguliere prijs, Normale prijs, 常规售价, 常规价格, 正常价格, 標準価格",
        True,
        "money",
    ),
    Column(
        "Sale price",
        "Angebotspreis, Tarif promo, Prix de vente, Precio rebajado, Prezzo in offerta, Preço promocional,"
        "Actieprijs, Aanbiedingsprijs, 促销价格, 促销价, セール価格",
        holds="money",
    ),
    Column(
        "Date sale price starts",
        "Datum an dem Angebotspreis beginnt, Date de début de promo, Día en que empieza el precio rebajado,"
        "促销开始日期",
        holds="date",
    ),
    Column(
        "Date sale price ends",
        "Datum an dem Angebotspreis endet, Date de fin de promo, Día en que termina el precio rebajado,"
        "促销截止日期",
        holds="date",
    ),
    Column(
        "Stock",
        "Lager, Bestand, Lagerbestand, Inventario, Magazzino, Estoque, Voorraad, 库存, 在庫",
        holds="count",
    ),
    Column("ID"),
    Column("SKU", "Artikelnummer, UGS, COD, REF, 商品コード"),
    Column("Parent", "Übergeordnetes Produkt, Superior, Genitore, Ascendente, Hoofd, 父级, 親"),
    Column("Published", "Veröffentlicht, Publié, Publicado, Pubblicato, Gepubliceerd, 已发布, 公開済み"),
    Column(
        "Visibility in catalog",
        "Visibility in catalogue, Sichtbarkeit im Katalog, Visibilité dans le catalogue,"
        "Visibilidad en el catálogo, Visibilità nel catalogo, Visibilidade no catálogo,"
        "Zichtbaarheid in catalogus, 在列表页可见",
    ),
    Column(
        "In stock?",
        "Vorrätig?, En stock?, ¿En inventario?, ¿Existencias?, Em estoque?, Op voorraad?, 有货?, 在庫あり",
    ),
    Column(
        "Categories",
        "Kategorien, Catégories, Categorías, Categorie, Categorias, Categorieën, 分类, カテゴリー",
    ),
    Column("Tags", "Schlagwörter, Étiquettes, Etiquetas, Tag, 标签, タグ"),
    Column("Brands", "Marken, Marques, Marcas, Marchi, Merken, 品牌"),
    Column("Images", "Bilder, Imágenes, Immagine, Immagini, Imagens, Afbeeldingen, 图片, 画像"),
    Column("External URL", "Externe URL, URL externe, URL externa, URL esterno, 外部链接"),
    Column("currency"),
)
# A full export has its columns in one order. These count from the name, and those from the weight.
FROM_NAME = {
    "Name": 0, "Published": 1, "Visibility in catalog": 3, "Date sale price starts": 6,
    "Date sale price ends": 7, "In stock?": 10, "Stock": 11,
}  # fmt: skip
FROM_WEIGHT = {
    "Sale price": 6, "Regular price": 7, "Categories": 8, "Tags": 9, "Images": 11, "Parent": 14,
    "External URL": 18,
}  # fmt: skip
HAS_UNIT = re.compile(r".+\(.{1,6}\)")
WEIGHT = re.compile(r".+\((kg|g|lbs|oz|公斤|千克|克|кг|г)\)")
ATTRIBUTE = re.compile(
    r"(?!meta)(?=.*(?:at+r[iy]but|атрибут|属性|屬性|속성|eigenschap|egenska[pb]|vlastnost|nitelik))\D*(\d+)\D*"
)


def by_position(names: Sequence[str]) -> dict[str, str]:
    """The heading of each field in a full export, which shows by its weight and three lengths in a row."""
    name = 4 if len(names) > 3 and "GTIN" in names[3] else 3
    weight = name + 15
    if len(names) < weight + 21 or "regularprice" in map(keyword, names):
        return {}
    if not all(HAS_UNIT.fullmatch(narrow(heading)) for heading in names[weight : weight + 4]):
        return {}
    positions = {"ID": 0, "Type": 1, "SKU": 2}
    positions |= {field: name + step for field, step in FROM_NAME.items()}
    positions |= {field: weight + step for field, step in FROM_WEIGHT.items()}
    return {field: names[position] for field, position in positions.items()}


def attribute_pairs(row: Row) -> list[tuple[str, str]]:
    """Of the columns of one attribute, the first holds its name and the second its values."""
    pairs, numbered = [], dict[str, dict[str, str]]()
    for heading, value in row.others().items():
        if match := ATTRIBUTE.fullmatch(heading := narrow(heading)):
            numbered.setdefault(match[1], {})[heading] = value
        elif value and (match := WEIGHT.fullmatch(heading)):
            pairs.append(("weight", f"{re.sub('^[.]', '0.', value.replace(',', '.'))} {match[1]}"))
    for number, cells in numbered.items():
        first, second, *_rest = *cells.values(), ""
        name = cells.get(f"attribute {number} name", first)
        if name and (value := cells.get(f"attribute {number} value(s)", second)):
            pairs.append((narrow(name).rstrip(".:"), value))
    return pairs
